package dev.procession.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.procession.api.Event;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CloudEvents 1.0 in JSON. Input that is not valid gives an {@link InvalidEventException}. */
public final class CloudEvents {
  /**
   * How many events of one message are in memory at a time. A message of 64 MiB may have nearly a
   * million events, and each needs ten times the size of its text on its way to the log.
   */
  public static final int MOST_HELD = 20_000;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private CloudEvents() {}

  /** Reads one event or an array of them, judging each element by itself. */
  public static List<Decoded> decode(String json) {
    Limits.checkMessageSize(json);
    return EventParser.message(json.startsWith(BYTE_ORDER_MARK) ? json.substring(1) : json);
  }

  /** Reads one event or an array of them, all of which must be valid. */
  public static List<Event> readAll(byte[] json) {
    return readAll(text(json));
  }

  /** Reads one event or an array of them, all of which must be valid. */
  public static List<Event> readAll(String json) {
    List<Decoded> elements = decode(json);
    if (elements.size() == 1) {
      return List.of(elements.get(0).event());
    }
    for (int i = 0; i < elements.size(); i++) {
      elements.get(i).checkAt(i);
    }
    return Lists.transform(elements, Decoded::event);
  }

  /** Reads exactly one event. */
  public static Event read(String json) {
    List<Event> events = readAll(json);
    if (events.size() != 1) {
      throw new InvalidEventException("Expected one event, but found " + events.size());
    }
    return events.get(0);
  }

  /**
   * Reads an event in the binary mode, where the body is its data.
   *
   * @param sent the attributes by name, without a prefix and no longer percent-encoded
   */
  public static Event fromBinary(
      Map<String, String> sent, @Nullable String contentType, byte[] body) {
    Attributes attributes = new Attributes();
    sent.forEach(attributes::put);
    if (body.length > 0) {
      String type = contentType == null ? "" : Ascii.toLowerCase(contentType);
      // Command-line clients call every body a form unless they are told otherwise.
      if (type.isEmpty() || type.contains("json") || type.contains("x-www-form-urlencoded")) {
        attributes.data(EventParser.data(text(body)));
      } else {
        attributes.put("datacontenttype", type);
        if (type.startsWith("text/") || type.contains("xml")) {
          attributes.data(TextNode.valueOf(text(body)).toString());
        } else {
          String packed = Base64.getEncoder().encodeToString(body);
          Limits.checkEventSize(packed, 0, packed.length());
          attributes.put("data_base64", packed);
        }
      }
    }
    return attributes.toEvent();
  }

  /**
   * Makes an event of its parts.
   *
   * @param sent the attributes by name, each text, a number or a boolean
   * @param data JSON text
   */
  public static Event of(Map<String, Object> sent, String data) {
    Attributes attributes = new Attributes();
    attributes.put("specversion", "1.0");
    sent.forEach(attributes::put);
    attributes.data(EventParser.data(data));
    return attributes.toEvent();
  }

  /** The instance ID that an event states: its subject, or else its partition key. */
  public static @Nullable String instanceOf(Event event) {
    Object key = event.subject() == null ? event.extensions().get("partitionkey") : event.subject();
    return key == null || key.toString().isEmpty() ? null : key.toString();
  }

  /** The event as JSON on one line. */
  public static String write(Event event) {
    return new EventWriter().write(event);
  }

  /** A message's bytes as text. */
  public static String text(byte[] bytes) {
    Limits.checkMessageSize(bytes.length);
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new InvalidEventException("Expected text in UTF-8, but found bytes that are not");
    }
  }
}
