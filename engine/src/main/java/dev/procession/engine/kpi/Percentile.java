package dev.procession.engine.kpi;

import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.LongFunction;

/**
 * Where a percentile lies among sorted values, as in a spreadsheet. The 90th of five values has the
 * rank 3.6: six tenths of the way from the fourth value to the fifth.
 *
 * @param rank that of the value at or below it, counted from 0
 * @param fraction how far it lies towards the next value
 */
public record Percentile(long rank, BigDecimal fraction) {
  public static Percentile of(int percent, long count) {
    long hundredths = (count - 1) * percent;
    return new Percentile(hundredths / 100, BigDecimal.valueOf(hundredths % 100, 2));
  }

  public BigDecimal among(LongFunction<BigDecimal> valueAtRank) {
    BigDecimal below = valueAtRank.apply(rank);
    return fraction.signum() == 0
        ? below
        : below.add(valueAtRank.apply(rank + 1).subtract(below).multiply(fraction));
  }

  /** The key at a rank, where each key stands as many times as its count says. */
  static <T> T atRank(NavigableMap<T, Long> counts, long rank) {
    long passed = 0;
    for (Map.Entry<T, Long> entry : counts.entrySet()) {
      passed += entry.getValue();
      if (passed > rank) {
        return entry.getKey();
      }
    }
    throw new IllegalStateException("Expected over " + rank + " values, but found " + passed);
  }
}
