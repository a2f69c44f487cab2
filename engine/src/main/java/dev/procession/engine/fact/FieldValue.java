package dev.procession.engine.fact;

import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.kpi.Share;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of an event's field, in each reading that its text allows.
 *
 * @param text as a breakdown names it. Equal numbers have the same, unless they came in quotes.
 * @param number also 1 for true and 0 for false, so that an average is a share
 * @param quoted whether the number came as text, as the version "1.10" does
 */
public record FieldValue(
    String text,
    @Nullable BigDecimal number,
    boolean quoted,
    @Nullable Boolean truth,
    @Nullable Instant time) {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?([eE][+-]?\\d{1,3})?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:.{2,40})?");

  /** Reads text that is not absent. */
  static FieldValue of(String text, boolean quoted, ZoneId zone) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      boolean truth = Boolean.parseBoolean(text);
      return new FieldValue(
          String.valueOf(truth), truth ? BigDecimal.ONE : BigDecimal.ZERO, false, truth, null);
    }
    if (NUMBER.matcher(text).matches()
        && !Spelling.isCode(text)
        && read(text, ValueType.DECIMAL, zone) instanceof BigDecimal number) {
      return new FieldValue(quoted ? text : Share.text(number), number, quoted, null, null);
    }
    Instant time = DATE.matcher(text).matches() ? (Instant) read(text, ValueType.TIME, zone) : null;
    return new FieldValue(Spelling.storable(text), null, false, null, time);
  }

  private static @Nullable Object read(String text, ValueType type, ZoneId zone) {
    try {
      return Spelling.read(text, type, zone);
    } catch (Mismatch onlyText) {
      return null;
    }
  }
}
