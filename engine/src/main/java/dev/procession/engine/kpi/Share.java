package dev.procession.engine.kpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import dev.procession.engine.field.DecimalRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one instance or step adds to one KPI.
 *
 * @param at where it lies in time
 * @param members a step's member of each of the measure's dimensions, or {@link #NONE}. An
 *     instance's share has none, since its members are its values.
 */
public record Share(Measure measure, Instant at, BigDecimal value, List<String> members) {
  /** The member of a dimension for an absent value. */
  public static final String NONE = "(none)";

  private static final int MAX_MEMBER_BYTES = 512;

  /** The member that a value belongs to. Equal values give the same, so 1.50 and 1.5 are one. */
  public static String member(@Nullable Object value) {
    if (value instanceof String text) {
      return text.isEmpty() ? NONE : shortened(text);
    }
    return text(value);
  }

  /** A value as a member or an alert spells it. */
  public static String text(@Nullable Object value) {
    if (value instanceof BigDecimal || value instanceof Double) {
      return DecimalRange.of(value).stripTrailingZeros().toPlainString();
    }
    return value == null ? NONE : value.toString();
  }

  private static String shortened(String text) {
    if (text.length() <= MAX_MEMBER_BYTES / 3 || Utf8.encodedLength(text) <= MAX_MEMBER_BYTES) {
      return text;
    }
    byte[] bytes = text.getBytes(UTF_8);
    String suffix = "..." + Hashing.farmHashFingerprint64().hashBytes(bytes);
    int end = MAX_MEMBER_BYTES - suffix.length();
    while ((bytes[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(bytes, 0, end, UTF_8) + suffix;
  }
}
