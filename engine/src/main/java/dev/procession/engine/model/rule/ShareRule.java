package dev.procession.engine.model.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import dev.procession.engine.field.DecimalRange;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Share;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How an instance or a step gets its share of one KPI.
 *
 * @param value null for a count
 */
record ShareRule(
    Measure measure,
    Name at,
    Predicate<InstanceFrame> filter,
    @Nullable Formula where,
    @Nullable Formula value,
    List<Name> by) {
  private static final int MAX_MEMBER_BYTES = 512;
  private static final BigDecimal MINUS_ONE = BigDecimal.ONE.negate();

  /** Whether {@link #check} could ever throw. */
  boolean canFail() {
    return (where != null && where.canFail()) || (value != null && value.canFail());
  }

  /** Throws what {@link #addTo} would throw. */
  void check(InstanceFrame frame) {
    if (at.read(frame) != null && counts(frame) && value != null) {
      value.value(frame);
    }
  }

  void addTo(List<Share> shares, InstanceFrame frame) {
    if (!(at.read(frame) instanceof Instant time) || !counts(frame)) {
      return;
    }
    Object amount = value == null ? BigDecimal.ONE : value.value(frame);
    if (amount == null) {
      return;
    }
    String[] members = new String[by.size()];
    for (int index = 0; index < members.length; index++) {
      members[index] = member(by.get(index).read(frame));
    }
    Share share = new Share(measure, time, DecimalRange.of(amount), List.of(members));
    shares.add(share);
    Instant ended = frame.ended();
    if (measure.function() == Measure.Function.OPEN && ended != null) {
      shares.add(new Share(measure, ended, MINUS_ONE, share.members()));
    }
  }

  private boolean counts(InstanceFrame frame) {
    return filter.test(frame) && (where == null || where.holds(frame));
  }

  /** Equal values give the same text, so 1.50 and 1.5 are one member. */
  private static String member(@Nullable Object value) {
    if (value instanceof String text) {
      return text.isEmpty() ? Share.NONE : shortened(text);
    }
    return text(value);
  }

  /** A value as a member or an alert spells it. */
  static String text(@Nullable Object value) {
    if (value instanceof BigDecimal || value instanceof Double) {
      return DecimalRange.of(value).stripTrailingZeros().toPlainString();
    }
    return value == null ? Share.NONE : value.toString();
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
