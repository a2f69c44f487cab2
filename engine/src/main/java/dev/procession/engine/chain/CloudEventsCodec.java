package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.MetadataFields;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.Decoded;
import dev.procession.engine.event.InvalidEventException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Between events and CloudEvents in JSON: one, an array, or the binary mode of HTTP. */
public final class CloudEventsCodec extends Codec {
  private static final String MEDIA_TYPE = "application/cloudevents";
  private static final String ATTRIBUTE_PREFIX = "ce-";
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  /**
   * A refusable message with more events than this goes on as one list. Separate messages would be
   * flushed in pieces, and the host could no longer refuse all of them.
   */
  private static final int MAX_SEPARATE_EVENTS = 10_000;

  public CloudEventsCodec(Setup setup) {
    super(setup);
    setup.settings().withKeys();
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    Map<String, String> attributes = attributesInHeaders(message);
    if (!attributes.isEmpty()) {
      String type = message.text(Message.CONTENT_TYPE);
      out.accept(
          message.withPayload(
              CloudEvents.fromBinary(attributes, type, message.payloadAs(byte[].class))));
      return;
    }
    String json =
        message.payload() instanceof byte[] bytes
            ? CloudEvents.text(bytes)
            : message.payloadAs(String.class);
    if (message.isRefusable()) {
      allOrNone(message, CloudEvents.readAll(json), out);
      return;
    }
    List<Decoded> elements = CloudEvents.decode(json);
    for (int i = 0; i < elements.size(); i++) {
      Decoded element = elements.get(i);
      try {
        out.accept(
            elements.size() == 1
                ? message.withPayload(element.event())
                : message.part(i, element.event()));
      } catch (InvalidEventException e) {
        out.reject(message.part(i, element.text()), e.reason());
      }
    }
  }

  private static void allOrNone(Message message, List<Event> events, Output out) {
    if (events.size() > MAX_SEPARATE_EVENTS) {
      out.accept(message.withPayload(events));
    } else {
      events.forEach(event -> out.accept(message.withPayload(event)));
    }
  }

  static Map<String, String> attributesInHeaders(Message message) {
    if (!(message.metadata().get(HttpTransport.METADATA) instanceof Map<?, ?> http
            && http.get("headers") instanceof Map<?, ?> headers)
        || Ascii.toLowerCase(Strings.nullToEmpty(message.text(Message.CONTENT_TYPE)))
            .startsWith(MEDIA_TYPE)) {
      return Map.of();
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    headers.forEach(
        (name, value) -> {
          if (name.toString().startsWith(ATTRIBUTE_PREFIX)) {
            attributes.put(
                name.toString().substring(ATTRIBUTE_PREFIX.length()), decode(value.toString()));
          }
        });
    return attributes;
  }

  /**
   * A header holds one character for each byte. The binding quotes and percent-encodes them, which
   * many senders leave out, so a percent sign that begins no escape stands for itself.
   */
  private static String decode(String header) {
    boolean quoted = header.length() > 1 && header.startsWith("\"") && header.endsWith("\"");
    String plain =
        quoted ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1") : header;
    String bytes =
        ESCAPE
            .matcher(plain)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
    return CloudEvents.text(bytes.getBytes(ISO_8859_1));
  }

  /** The channel is left out: it would send the event past its instance in another Procession. */
  @Override
  protected void towardsTransport(Message message, Output out) {
    Map<String, @Nullable Object> event = new LinkedHashMap<>(Map.of("specversion", "1.0"));
    for (String name : MetadataFields.ATTRIBUTES) {
      if (message.metadata().containsKey(name) && !name.equals("channel")) {
        event.put(name, message.metadata().get(name));
      }
    }
    event.put("data", message.payload());
    out.accept(
        message
            .withPayload(JsonValues.write(event))
            .with(Message.CONTENT_TYPE, MEDIA_TYPE + "+json"));
  }
}
