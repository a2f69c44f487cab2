package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.engine.chain.codec.JsonCodec;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.MapperCodec;
import dev.procession.engine.chain.codec.PartialJson;
import dev.procession.engine.chain.codec.PartialMapping;
import dev.procession.engine.chain.codec.Remapping;
import dev.procession.engine.chain.codec.StringCodec;
import dev.procession.engine.chain.codec.XmlCodec;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The process and instance that a message is about, as far as a broken or truncated message shows
 * them. The rules are those for events, so the message belongs where its event would have gone.
 *
 * @param source what decides the process, where none is stated
 */
public record Addressee(
    @Nullable String process, @Nullable String source, @Nullable String instance) {

  /** Of an event or an alert in JSON. */
  public static Addressee of(String json) {
    return new Attributes().withStated(PartialJson.read(json)).addressee();
  }

  /** Of a message whose chain is not running, so that no mapper or host setting can be applied. */
  public static Addressee of(Rejected rejected) {
    Message message = rejected.message();
    return rejected.outbound() || message.payload() instanceof Map
        ? new Attributes().with(message.metadata()).addressee()
        : ofCloudEvent(message).addressee();
  }

  /**
   * Of a message that was rejected in a chain.
   *
   * @param ahead the codecs that the message had yet to pass on its way to the host, in that order
   */
  static Addressee of(Rejected rejected, String chain, HostSettings host, List<Codec> ahead) {
    Message message = rejected.message();
    if (rejected.outbound()) {
      return of(rejected);
    }
    boolean becomesMap =
        ahead.isEmpty()
            ? message.payload() instanceof Map
            : ahead.stream().allMatch(Addressee::leavesDataAsItIs)
                || ahead.stream().anyMatch(MapperCodec.class::isInstance);
    if (!becomesMap) {
      return ofCloudEvent(message).with(host.defaults()).addressee();
    }
    Message mapped = PartialMapping.of(ahead, message.withPayload(fieldsOf(message.payload())));
    return new Attributes()
        .with(mapped.metadata())
        .with(host.defaults())
        .with(Map.of("source", chain))
        .addressee();
  }

  private static boolean leavesDataAsItIs(Codec codec) {
    return codec instanceof JsonCodec
        || codec instanceof XmlCodec
        || codec instanceof StringCodec
        || Remapping.canRepeat(codec);
  }

  private static Attributes ofCloudEvent(Message message) {
    Map<String, String> headers;
    try {
      headers = CloudEventsCodec.attributesInHeaders(message);
    } catch (InvalidEventException unreadable) {
      headers = Map.of();
    }
    return new Attributes()
        .withStated(headers.isEmpty() ? fieldsOf(message.payload()) : headers)
        .with(message.metadata());
  }

  private static Map<?, ?> fieldsOf(@Nullable Object payload) {
    if (payload instanceof Map<?, ?> fields) {
      return fields;
    } else if (payload instanceof byte[] bytes) {
      return PartialJson.read(
          new String(bytes, 0, Math.min(bytes.length, Limits.EVENT_BYTES), UTF_8));
    }
    return PartialJson.read(
        payload instanceof Event event
            ? CloudEvents.write(event)
            : payload instanceof String text ? Ascii.truncate(text, Limits.EVENT_BYTES, "") : "");
  }

  /**
   * The name of the process, or null.
   *
   * @param claims the process that claims each source
   */
  public @Nullable String processUnder(Map<String, String> claims) {
    return source == null ? process : claims.getOrDefault(source, source);
  }

  /** Gathers attributes. The first value given for a name counts. */
  private static final class Attributes {
    private final Map<String, String> values = new HashMap<>();

    /** Takes the attributes of a CloudEvent, whose names may have any letter case. */
    Attributes withStated(Map<?, ?> fields) {
      fields.forEach((name, value) -> add(Ascii.toLowerCase(String.valueOf(name)), value));
      return this;
    }

    Attributes with(Map<String, ?> metadata) {
      Stream.of("process", "source", "channel", "subject", Message.GROUP)
          .forEach(name -> add(name, metadata.get(name)));
      return this;
    }

    private void add(String name, @Nullable Object value) {
      if (value != null
          && !(value instanceof Map || value instanceof Collection || value.equals(""))) {
        values.putIfAbsent(name, JsonValues.textOf(value));
      }
    }

    /**
     * An alert names its instance in {@code instance}. An event for a channel has no process,
     * whatever its source.
     */
    Addressee addressee() {
      boolean bySource = !values.containsKey("process") && !values.containsKey("channel");
      return new Addressee(
          name(values.get("process")),
          bySource ? name(values.get("source")) : null,
          name(
              Stream.of("subject", "partitionkey", "instance", Message.GROUP)
                  .map(values::get)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse(null)));
    }

    /** The text if it is a valid name, and otherwise null. */
    private static @Nullable String name(@Nullable String text) {
      try {
        Limits.checkName("name", text);
        return text;
      } catch (InvalidEventException e) {
        return null;
      }
    }
  }
}
