package dev.procession.engine.kpi;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * What is known of some values without their order. Cells and facts both end here, so their figures
 * agree to the last digit. A part that the function does not need may be left empty.
 */
public record Sums(
    long count,
    BigDecimal sum,
    BigDecimal squares,
    @Nullable BigDecimal min,
    @Nullable BigDecimal max) {
  public static final Sums NONE = new Sums(0, BigDecimal.ZERO, BigDecimal.ZERO, null, null);

  /** More digits than any 64-bit integer has. */
  private static final MathContext QUOTIENT = new MathContext(20);

  /** One value, so many times. */
  public static Sums of(BigDecimal value, long count) {
    BigDecimal sum = value.multiply(BigDecimal.valueOf(count));
    return new Sums(count, sum, sum.multiply(value), value, value);
  }

  public Sums plus(Sums other) {
    return new Sums(
        count + other.count,
        sum.add(other.sum),
        squares.add(other.squares),
        min == null || other.min == null ? either(min, other.min) : min.min(other.min),
        max == null || other.max == null ? either(max, other.max) : max.max(other.max));
  }

  private static @Nullable BigDecimal either(@Nullable BigDecimal one, @Nullable BigDecimal other) {
    return one == null ? other : one;
  }

  /**
   * Of no values, a count or sum is zero and all else is absent. Sums give no percentile and no
   * count of distinct values, so those are as of no values.
   */
  public @Nullable BigDecimal value(Measure.Function function) {
    return Aggregate.plain(
        switch (function) {
          case COUNT -> BigDecimal.valueOf(count);
          case OPEN, SUM -> sum;
          case AVG, SUMMARY -> count == 0 ? null : sum.divide(BigDecimal.valueOf(count), QUOTIENT);
          case MIN -> min;
          case MAX -> max;
          case STDDEV -> deviation();
          case PERCENTILE -> null;
          case DISTINCT -> BigDecimal.ZERO;
        });
  }

  private @Nullable BigDecimal deviation() {
    if (count < 2) {
      return null;
    }
    BigDecimal n = BigDecimal.valueOf(count);
    BigDecimal spread = squares.multiply(n).subtract(sum.multiply(sum));
    BigDecimal pairs = n.multiply(n.subtract(BigDecimal.ONE));
    return spread.divide(pairs, MathContext.DECIMAL128).sqrt(QUOTIENT);
  }
}
