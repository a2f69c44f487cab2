package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.procession.api.Event;
import dev.procession.api.chain.Message;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.MetadataFields;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.RejectionReasons;
import dev.procession.engine.logfile.time.TimeFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/** What a message means at the host: a map is an event's data, and the metadata its attributes. */
public final class HostForm {
  private HostForm() {}

  /**
   * The events that a message stands for.
   *
   * @param checked whether the message's events were read from JSON just now, and so are known to
   *     be valid
   */
  static List<Event> eventsOf(Message message, String chain, HostSettings host, boolean checked) {
    Object payload = message.payload();
    if (payload instanceof Map) {
      return List.of(ofMap(message, chain, host));
    }
    List<?> all = payload instanceof List<?> many ? many : Collections.singletonList(payload);
    return Lists.transform(
        all,
        each -> {
          if (!(each instanceof Event event)) {
            throw new InvalidEventException(
                "Expected an event or a map at the host, but found "
                    + (each instanceof byte[]
                        ? "bytes"
                        : each instanceof String ? "text" : "another value")
                    + "; the chain may lack a codec");
          }
          return withDefaults(
              checked ? event : CloudEvents.read(CloudEvents.write(event)), host.defaults());
        });
  }

  private static Event withDefaults(Event event, Map<String, String> defaults) {
    return defaults.isEmpty()
        ? event
        : event
            .copy()
            .process(event.process() == null ? defaults.get("process") : event.process())
            .channel(event.channel() == null ? defaults.get("channel") : event.channel())
            .build();
  }

  private static Event ofMap(Message message, String chain, HostSettings host) {
    Map<String, Object> attributes = new TreeMap<>(host.defaults());
    attributes.putIfAbsent("source", chain);
    for (String name : MetadataFields.ATTRIBUTES) {
      Object value = message.metadata().get(name);
      if (value instanceof Map || value instanceof Collection) {
        throw new InvalidEventException(
            "Expected metadata.%s to be text, a number or a boolean, but found a map or list"
                .formatted(name));
      } else if (value != null && !"".equals(value)) {
        attributes.put(name, JsonValues.textOf(value));
      }
    }
    if (!attributes.containsKey("type")) {
      throw new InvalidEventException(
          "Expected the event's type in metadata.type or in the host's settings, but found none");
    }
    attributes.computeIfPresent("time", (name, time) -> timeOf(time.toString()).toString());
    String data = JsonValues.write(message.payload());
    attributes.computeIfAbsent("id", unused -> derivedId(message, attributes, data));
    return CloudEvents.of(attributes, data);
  }

  /** Accepts any spelling of a time that does not depend on a zone. */
  private static Instant timeOf(String text) {
    try {
      Instant time = TimeFormat.common().read(text, ZoneOffset.UTC);
      if (time.equals(TimeFormat.common().read(text, ZoneOffset.MAX))) {
        return time;
      }
    } catch (DateTimeException e) {
      // Unreadable text gets the same message as a time without an offset.
    }
    throw RejectionReasons.expected(
        "metadata.time to be a time with its offset",
        RejectionReasons.quoted(text) + "; see parseTime of mapperCodec");
  }

  /**
   * An ID that is the same when the message is delivered again. Without an origin or a time, a
   * repeat cannot be told from a second event that looks the same, and it is safer to count twice
   * than to lose one.
   */
  private static String derivedId(Message message, Map<String, Object> attributes, String data) {
    String origin = message.text(Message.ORIGIN);
    if (origin == null && !attributes.containsKey("time")) {
      return UUID.randomUUID().toString();
    }
    String identity =
        (origin == null ? attributes + data : origin) + "#" + message.text(Message.PART);
    return Hashing.murmur3_128().hashString(identity, UTF_8).toString();
  }

  /** The message for an event that leaves the server, given as a CloudEvent in JSON. */
  public static Message outbound(String json) {
    Map<String, Object> attributes = JsonValues.readObject(json);
    Object data = attributes.remove("data");
    attributes.remove("specversion");
    attributes.values().removeIf(Objects::isNull);
    return new Message(requireNonNullElse(data, Map.of()), attributes);
  }
}
