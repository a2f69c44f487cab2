package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.event.RejectionReasons;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Between one JSON value and maps, lists and scalars. Numbers stay exact. */
public final class JsonValues {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  static final ObjectReader READER =
      JsonMapper.builder(JSON)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build()
          .readerFor(Object.class);

  /** With no limit of 64 levels: an event that a monitor sends may be deeper. */
  private static final ObjectReader OF_STORED =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build()
          .readerForMapOf(Object.class);

  private JsonValues() {}

  /** Reads an object that the server has written itself. */
  public static Map<String, Object> readObject(String json) {
    return Uncheck.get(() -> OF_STORED.readValue(json));
  }

  public static @Nullable Object read(String json) {
    try {
      return READER.readValue(json);
    } catch (JsonProcessingException e) {
      throw expected("JSON", "an error: " + causeOf(e));
    }
  }

  static String causeOf(JsonProcessingException e) {
    return e.getOriginalMessage().startsWith("Document nesting depth")
        ? "the value is " + MessageParts.TOO_DEEP
        : RejectionReasons.causeOf(e);
  }

  /**
   * A scalar as text. Some senders write the key 17 as 17.0, so such zeros are left out, unless the
   * exponent is huge.
   */
  public static String textOf(Object value) {
    return value instanceof BigDecimal number
            && Math.abs((long) number.scale()) <= Limits.NAME_BYTES
        ? number.stripTrailingZeros().toPlainString()
        : value.toString();
  }

  /** JSON has no NaN or infinity, so they become null. Keys and times become text. */
  public static String write(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(value, json);
    } catch (IOException e) {
      throw new InvalidEventException(
          "Expected values that JSON can hold, but found them nested too deeply");
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value == null
        || (value instanceof Double real && !Double.isFinite(real))
        || (value instanceof Float single && !Float.isFinite(single))) {
      json.writeNull();
    } else if (value instanceof Number || value instanceof Boolean) {
      json.writeRawValue(value.toString());
    } else if (value instanceof byte[] bytes) {
      json.writeBinary(bytes);
    } else {
      json.writeString(value.toString());
    }
  }
}
