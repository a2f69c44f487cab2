package dev.procession.engine.logfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.engine.logfile.typed.DecimalDigits;
import dev.procession.engine.logfile.typed.TypedColumn.CellType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type of a field's column: the narrowest that all the values it has seen are of. */
final class FieldType {
  private static final Pattern DATE = Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME = Pattern.compile(DATE + "T[-+:.\\d]+Z?");

  private final DecimalDigits digits = new DecimalDigits();
  private @Nullable CellType type;

  void see(JsonNode value) {
    if (type != CellType.TEXT) {
      type = widened(value);
    }
    if (value.isNumber()) {
      digits.see(value.decimalValue());
    }
  }

  CellType type() {
    return type == null ? CellType.TEXT : type;
  }

  /** The value's cell, or null if it is of another type and came after the column's was settled. */
  @Nullable String cell(JsonNode value) {
    if (type == CellType.TEXT) {
      return value.asText();
    }
    if (widened(value) != type) {
      return null;
    }
    return type == CellType.TIME ? inUtc(value.asText()) : value.asText();
  }

  /** Whether importing the cell gives the value as it was written. */
  boolean keeps(JsonNode value, String cell) {
    return switch (type()) {
      case TEXT -> value.isTextual() && new String(cell.getBytes(UTF_8), UTF_8).equals(cell);
      case DECIMAL -> digits.fit() && value.decimalValue().scale() == digits.scale();
      case TIME -> cell.equals(value.asText());
      case BOOLEAN, INTEGER, FLOAT, DATE -> true;
    };
  }

  private CellType widened(JsonNode value) {
    CellType own = typeOf(value);
    if (type == null || type == own) {
      return own;
    }
    return value.isNumber() && (type == CellType.INTEGER || type == CellType.DECIMAL)
        ? CellType.DECIMAL
        : CellType.TEXT;
  }

  private static CellType typeOf(JsonNode value) {
    if (value.isNumber()) {
      return value.isIntegralNumber() && value.canConvertToLong()
          ? CellType.INTEGER
          : CellType.DECIMAL;
    }
    if (value.isBoolean()) {
      return CellType.BOOLEAN;
    }
    String text = value.asText();
    try {
      if (DATE.matcher(text).matches() && LocalDate.parse(text).toString().equals(text)) {
        return CellType.DATE;
      }
      return TIME.matcher(text).matches() && TIME.matcher(inUtc(text)).matches()
          ? CellType.TIME
          : CellType.TEXT;
    } catch (DateTimeException noTime) {
      return CellType.TEXT;
    }
  }

  private static String inUtc(String time) {
    return ISO_OFFSET_DATE_TIME.format(
        OffsetDateTime.parse(time)
            .withOffsetSameInstant(ZoneOffset.UTC)
            .truncatedTo(ChronoUnit.MICROS));
  }
}
