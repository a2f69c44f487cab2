package dev.procession.engine.logfile.row;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.procession.engine.event.InvalidEventException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event's fields as they are collected. Values are JSON text, so numbers keep their digits. */
public final class RowFields {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  private final Map<String, String> values = new LinkedHashMap<>();
  private @Nullable String whole;
  private boolean nested;

  /** Whether the text is how programs write an absent number. "Nan" is a name. */
  public static boolean isNotANumber(String text) {
    return text.equals("nan") || text.equals("NaN");
  }

  /** Text as a JSON string. */
  public static String quote(String text) {
    return quote(text, new StringBuilder(text.length() + 2)).toString();
  }

  /** Reads JSON with its numbers exact. */
  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException | NumberFormatException e) {
      throw Row.mismatch("JSON in " + ColumnRole.DATA.key(), json);
    }
  }

  /** Writes JSON in ASCII, which any file can hold. */
  public static String ascii(JsonNode value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new InvalidEventException(e.getOriginalMessage());
    }
  }

  public void put(String name, String json) {
    nested |= json.startsWith("{") || json.startsWith("[");
    values.put(name, json);
  }

  /** Adds the members of a JSON object. Any other value becomes the whole data. */
  void putData(String json) {
    JsonNode data = parse(json);
    if (data.isObject()) {
      data.properties().forEach(field -> put(field.getKey(), ascii(field.getValue())));
    } else {
      whole = ascii(data);
      nested = true;
    }
  }

  /**
   * Adds an instance's fields. One whose name the event uses for another value keeps its prefix.
   */
  void putCase(RowFields ofCase) {
    ofCase.values.forEach(
        (name, json) ->
            put(values.getOrDefault(name, json).equals(json) ? name : "case:" + name, json));
  }

  boolean isNested() {
    return nested;
  }

  /** The fields as a JSON object, or null if there are none. */
  public @Nullable String toJson() {
    if (values.isEmpty()) {
      return whole;
    }
    StringBuilder json = new StringBuilder(32 * values.size());
    values.forEach(
        (name, value) ->
            quote(name, json.append(json.isEmpty() ? '{' : ',')).append(':').append(value));
    return json.append('}').toString();
  }

  private static StringBuilder quote(String text, StringBuilder json) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    return json.append('"');
  }
}
