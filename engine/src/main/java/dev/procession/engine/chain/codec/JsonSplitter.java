package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.primitives.Bytes;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Makes a message of each object in one payload. An object is first skipped, to find its end, and
 * only then read, so an object over the size limit takes no memory. For one thread.
 */
final class JsonSplitter {
  static final JsonFactory SCANNER =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final Message message;
  private final byte[] json;
  private final List<String> listPath;
  private final MessageParts parts;

  /** The line of the offset {@link #counted}. Errors come in order, so no byte is counted twice. */
  private int line = 1;

  private int counted;

  /** Takes the message's JSON in UTF-8, and the fields that lead to an envelope's list. */
  JsonSplitter(Message message, byte[] json, List<String> listPath, Output out) {
    this.message = message;
    this.json = json;
    this.listPath = listPath;
    this.parts = new MessageParts(message, out);
  }

  void split() throws IOException {
    int from = skipBlanks(0);
    if (from == json.length) {
      throw expected("JSON", "an empty body");
    }
    for (boolean first = true; from < json.length; first = false) {
      if (parts.hasTooManyRejections()) {
        parts.rejectRest(parts.next(slice(from, json.length)));
        return;
      }
      from = skipBlanks(json[from] == '[' ? array(from, json.length) : value(from, first));
    }
  }

  /** Takes a value that stands outside any array, and gives the offset after it. */
  private int value(int from, boolean first) throws IOException {
    int to;
    try (JsonParser parser = parser(from, json.length)) {
      try {
        parser.nextToken();
        to = from + skipValue(parser);
      } catch (JsonProcessingException e) {
        to = nextOuterLine(from);
        Message broken = first && to == json.length ? message : parts.next(slice(from, to));
        int at = from + offset(parser);
        parts.reject(broken, to - from, reason(e, at < to ? at : from));
        return to;
      }
    }
    int list = listIn(from, to);
    if (list < 0) {
      element(from, to, first && skipBlanks(to) == json.length);
    } else {
      array(list, to);
    }
    return to;
  }

  /** Where the list of an envelope begins, or -1 if the value is no envelope. */
  private int listIn(int from, int to) throws IOException {
    if (listPath.isEmpty()) {
      return -1;
    }
    try (JsonParser parser = parser(from, to)) {
      parser.nextToken();
      for (String name : listPath) {
        if (!parser.isExpectedStartObjectToken() || !moveToField(parser, name)) {
          return -1;
        }
      }
      return parser.isExpectedStartArrayToken() ? from + tokenStart(parser) : -1;
    }
  }

  private static boolean moveToField(JsonParser parser, String name) throws IOException {
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      parser.nextToken();
      if (field.equals(name)) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  /** Takes the elements of an array, and gives the offset after it. */
  private int array(int from, int limit) throws IOException {
    int taken = from + 1;
    try (JsonParser parser = parser(from, limit)) {
      try {
        parser.nextToken();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          int start = from + tokenStart(parser);
          int end = from + skipValue(parser);
          if (parts.hasTooManyRejections()) {
            parts.rejectRest(restOfArray(start, limit));
            return limit;
          }
          element(start, end, false);
          taken = end;
        }
        return from + offset(parser);
      } catch (JsonProcessingException e) {
        int to = Math.min(limit, nextOuterLine(taken));
        parts.reject(restOfArray(taken, to), to - taken, reason(e, from + offset(parser)));
        return to;
      }
    }
  }

  private Message restOfArray(int from, int to) {
    int start = from < to && json[from] == ',' ? from + 1 : from;
    return parts.next(Bytes.concat(new byte[] {'['}, slice(start, to)));
  }

  /** A value that is the whole payload keeps its part number, as when it is sent again. */
  private void element(int from, int to, boolean whole) throws IOException {
    String problem;
    if (to - from > MessageParts.MAX_BYTES) {
      problem = "Expected a JSON object, but found a value " + MessageParts.TOO_LARGE;
    } else if (json[from] != '{') {
      String found = json[from] == '[' ? "an array" : quoted(new String(slice(from, to), UTF_8));
      problem = "Expected a JSON object, but found " + found;
    } else {
      try {
        Object fields = JsonValues.READER.readValue(json, from, to - from);
        parts.accept(whole ? message.withPayload(fields) : parts.next(fields), to - from);
        return;
      } catch (JsonProcessingException e) {
        problem = reason(e, from);
      } catch (NumberFormatException e) {
        problem = "Expected a number that a decimal can hold, but found a larger exponent";
      }
    }
    parts.reject(whole ? message : parts.next(slice(from, to)), to - from, problem);
  }

  /**
   * The next line that begins an object which cannot be part of another value. A nested object
   * follows a comma, colon or bracket, and is never directly followed by another object.
   */
  private int nextOuterLine(int from) {
    for (int at = lineAfter(from); at < json.length; at = lineAfter(at)) {
      if (json[at] == '{') {
        int next = skipBlanks(lineAfter(at));
        if (",:[".indexOf(lastBefore(at)) < 0
            || (next < json.length && json[next] == '{' && lastBefore(next) == '}')) {
          return at;
        }
      }
    }
    return json.length;
  }

  private int lineAfter(int from) {
    int at = from;
    while (at < json.length && json[at] != '\n') {
      at++;
    }
    return Math.min(json.length, at + 1);
  }

  private byte lastBefore(int offset) {
    int at = offset - 1;
    while (at > 0 && isBlank(json[at])) {
      at--;
    }
    return json[at];
  }

  /** Files that are joined bring their byte order marks along, so any value may have one. */
  private int skipBlanks(int from) {
    int at = from;
    while (at < json.length) {
      if (isBlank(json[at])) {
        at++;
      } else if (Arrays.equals(
          json,
          at,
          Math.min(json.length, at + BYTE_ORDER_MARK.length),
          BYTE_ORDER_MARK,
          0,
          BYTE_ORDER_MARK.length)) {
        at += BYTE_ORDER_MARK.length;
      } else {
        break;
      }
    }
    return at;
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\n' || value == '\r' || value == '\t';
  }

  private String reason(JsonProcessingException e, int offset) {
    for (; counted < Math.min(offset, json.length); counted++) {
      line += json[counted] == '\n' ? 1 : 0;
    }
    return "Expected JSON in UTF-8, but found an error in line %s: %s"
        .formatted(line, JsonValues.causeOf(e));
  }

  /** The offsets that it reports count from {@code from}. */
  private JsonParser parser(int from, int to) throws IOException {
    return SCANNER.createParser(json, from, to - from);
  }

  private static int skipValue(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    parser.skipChildren().finishToken();
    return token.isNumeric() ? tokenStart(parser) + parser.getTextLength() : offset(parser);
  }

  private static int tokenStart(JsonParser parser) {
    return (int) parser.currentTokenLocation().getByteOffset();
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentLocation().getByteOffset();
  }

  private byte[] slice(int from, int to) {
    return Arrays.copyOfRange(json, from, to);
  }
}
