package dev.procession.emitter.connector;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes a variable's value as JSON, if it is plain data of a modest size. An application's own
 * objects are not opened: their getters might load from a database, or hold secrets.
 */
record VariableJson(StringWriter text, JsonGenerator json) {
  private static final int MOST_CHARACTERS = 64 << 10;
  private static final int MOST_LEVELS = 32;

  /** The server's parser refuses a number of over 1,000 characters. */
  private static final int MOST_DIGITS = 900;

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** Empty where the value is not plain data, or is too large. */
  static Optional<String> of(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      boolean written = new VariableJson(text, json).write(value, 0);
      json.flush();
      return written ? Optional.of(text.toString()) : Optional.empty();
    } catch (IOException e) {
      // Only a JsonText that is not JSON leads here.
      return Optional.empty();
    }
  }

  private boolean write(@Nullable Object value, int level) throws IOException {
    return level <= MOST_LEVELS
        && (writeScalar(value) || writeStructure(value, level))
        && text.getBuffer().length() + json.getOutputBuffered() <= MOST_CHARACTERS;
  }

  private boolean writeStructure(@Nullable Object value, int level) throws IOException {
    if (value instanceof JsonText source) {
      return source.text().length() <= MOST_CHARACTERS
          && write(JSON.readValue(source.text(), Object.class), level);
    }
    if (value instanceof JsonNode node) {
      return writeNode(node, level);
    }
    if (value instanceof Collection<?> elements) {
      return writeArray(elements, level);
    }
    return value instanceof Map<?, ?> map && writeObject(map.entrySet(), level);
  }

  private boolean writeNode(JsonNode node, int level) throws IOException {
    return switch (node.getNodeType()) {
      case ARRAY -> writeArray(node, level);
      case OBJECT -> writeObject(node.properties(), level);
      case STRING -> writeScalar(node.textValue());
      case NUMBER -> writeScalar(node.numberValue());
      case BOOLEAN -> writeScalar(node.booleanValue());
      case NULL, MISSING -> writeScalar(null);
      case BINARY, POJO -> false;
    };
  }

  private boolean writeArray(Iterable<?> elements, int level) throws IOException {
    json.writeStartArray();
    for (Object element : elements) {
      if (!write(element, level + 1)) {
        return false;
      }
    }
    json.writeEndArray();
    return true;
  }

  private boolean writeObject(Iterable<? extends Map.Entry<?, ?>> fields, int level)
      throws IOException {
    json.writeStartObject();
    for (Map.Entry<?, ?> field : fields) {
      String name = String.valueOf(field.getKey());
      json.writeFieldName(AttributeNames.printable(name));
      if (!write(field.getValue(), level + 1)) {
        return false;
      }
    }
    json.writeEndObject();
    return true;
  }

  private boolean writeScalar(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Number number) {
      return writeNumber(number);
    } else {
      String string = asText(value);
      if (string == null || string.length() > MOST_CHARACTERS) {
        return false;
      }
      json.writeString(string);
    }
    return true;
  }

  private boolean writeNumber(Number number) throws IOException {
    if (number instanceof Double || number instanceof Float) {
      if (!Double.isFinite(number.doubleValue())) {
        json.writeNull();
        return true;
      }
    } else if (!(number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte
        || number instanceof BigDecimal
        || number instanceof BigInteger)) {
      return false;
    }
    String digits = number.toString();
    json.writeNumber(digits);
    return digits.length() <= MOST_DIGITS;
  }

  @SuppressWarnings("JavaUtilDate") // Engines hold dates so, and a java.sql.Date has no toInstant.
  private static @Nullable String asText(Object value) {
    if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime()).toString();
    }
    if (value instanceof Calendar calendar) {
      return calendar.toInstant().toString();
    }
    if (value instanceof ZonedDateTime time) {
      return time.toInstant().toString();
    }
    if (value instanceof OffsetDateTime time) {
      return time.toInstant().toString();
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    boolean hasPlainText =
        value instanceof CharSequence
            || value instanceof Character
            || value instanceof UUID
            || value instanceof TemporalAccessor
            || value instanceof TemporalAmount;
    return hasPlainText ? value.toString() : null;
  }
}
