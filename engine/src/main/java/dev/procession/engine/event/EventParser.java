package dev.procession.engine.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.base.Ascii;
import dev.procession.api.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON of one message. An event's data is cut from the text and not parsed into values,
 * which keeps every number exact. Broken JSON spoils the whole message; any other flaw spoils only
 * the element that has it.
 */
final class EventParser {
  /** Sizes are checked per event, so the parser's own limit must not come first. */
  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Limits.MESSAGE_BYTES).build())
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  /** Every element may become a row, so a message with more invalid ones is refused whole. */
  private static final int MOST_INVALID_EVENTS = 10_000;

  private final String text;
  private final JsonParser parser;
  private @Nullable InvalidEventException problem;
  private int invalidEvents;

  private EventParser(String text, JsonParser parser) {
    this.text = text;
    this.parser = parser;
  }

  static List<Decoded> message(String text) {
    return parse(text, EventParser::elements);
  }

  /** Checks that the text is one JSON value within the limits, and gives it as an event's data. */
  static String data(String text) {
    return parse(
        text,
        reader -> {
          String data = reader.value();
          if (reader.problem != null) {
            throw reader.problem;
          }
          return data;
        });
  }

  private static <T> T parse(String text, IOFunction<EventParser, T> action) {
    try (JsonParser parser = JSON.createParser(text)) {
      try {
        if (parser.nextToken() == null) {
          throw new InvalidEventException("Expected JSON, but found an empty body");
        }
        T result = action.apply(new EventParser(text, parser));
        if (parser.nextToken() != null) {
          throw new InvalidEventException(
              "Expected one JSON value, but found more; put several events in an array");
        }
        return result;
      } catch (StreamConstraintsException e) {
        throw parser.getParsingContext().getNestingDepth() > Limits.NESTING
            ? Limits.nestedTooDeeply()
            : new InvalidEventException(RejectionReasons.causeOf(e));
      } catch (JsonProcessingException e) {
        throw new InvalidEventException(
            "Expected JSON, but found an error at %s: %s"
                .formatted(
                    parser.currentLocation().offsetDescription(), RejectionReasons.causeOf(e)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Decoded> elements() throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      return List.of(element());
    }
    List<Decoded> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(elements.size() < CloudEvents.MOST_HELD ? element() : element().withoutEvent());
    }
    return elements;
  }

  private Decoded element() throws IOException {
    int from = tokenStart();
    problem = null;
    Attributes attributes = null;
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      attributes = object();
    } else {
      skipValue();
    }
    int to = tokenEnd();
    String id = attributes == null ? null : attributes.id();
    try {
      Limits.checkEventSize(text, from, to);
      return new Decoded(text, from, to, id, event(attributes), null);
    } catch (InvalidEventException e) {
      if (++invalidEvents > MOST_INVALID_EVENTS) {
        throw new InvalidEventException(
            "The message is over the limit of 10,000 invalid events; the last: " + e.getMessage());
      }
      return new Decoded(text, from, to, id, null, e);
    }
  }

  private Event event(@Nullable Attributes attributes) {
    if (attributes == null) {
      throw new InvalidEventException(
          "Expected an event as a JSON object, but found another value");
    }
    if (problem != null) {
      throw problem;
    }
    unpackBase64(attributes);
    return attributes.toEvent();
  }

  /** Some producers send JSON data in Base64. Other bytes are kept as they came. */
  private static void unpackBase64(Attributes attributes) {
    String packed = attributes.take("data_base64");
    if (packed == null) {
      return;
    }
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(packed);
    } catch (IllegalArgumentException e) {
      throw Attributes.mismatch("data_base64", "Base64", packed);
    }
    try {
      if (attributes.awaitsJson()) {
        attributes.data(data(CloudEvents.text(bytes)));
        return;
      }
    } catch (InvalidEventException notJson) {
      // They stay opaque bytes.
    }
    attributes.put("data_base64", packed);
  }

  private Attributes object() throws IOException {
    Attributes attributes = new Attributes();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.VALUE_NULL) {
        continue;
      }
      if (Ascii.equalsIgnoreCase(name, "data")) {
        attributes.data(value());
      } else if (token == JsonToken.VALUE_STRING) {
        attributes.put(name, parser.getText());
      } else if (token.isBoolean()) {
        attributes.put(name, parser.getBooleanValue());
      } else if (token.isNumeric()) {
        attributes.put(name, parser.getNumberValue());
      } else {
        skipValue();
        problem = Attributes.mismatch(name, "text, a number or a boolean", "an object or array");
      }
    }
    return attributes;
  }

  /** The text of the current value. Lone surrogates are escaped, since UTF-8 cannot hold them. */
  private String value() throws IOException {
    int from = tokenStart();
    skipValue();
    String json = text.substring(from, tokenEnd());
    StringBuilder escaped = null;
    for (int i = 0; i < json.length(); i++) {
      if (Limits.isLoneSurrogate(json, i)) {
        escaped = escaped == null ? new StringBuilder().append(json, 0, i) : escaped;
        escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) json.charAt(i)));
      } else if (escaped != null) {
        escaped.append(json.charAt(i));
      }
    }
    return escaped == null ? json : escaped.toString();
  }

  private void skipValue() throws IOException {
    int depth = 0;
    for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
      if (token.isStructStart() && ++depth > Limits.NESTING) {
        problem = Limits.nestedTooDeeply();
      }
      if (token.isStructEnd()) {
        depth--;
      }
      if (depth == 0) {
        parser.finishToken();
        return;
      }
    }
  }

  private int tokenStart() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  private int tokenEnd() {
    return Math.min(text.length(), (int) parser.currentLocation().getCharOffset());
  }
}
