package dev.procession.engine.kpi;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Counts of values in logarithmic bins. A bin is under 1% wide, so any number in it is within 1% of
 * any other. Unlike a sketch that merges bins, counts can be taken out again exactly.
 */
final class Bins {
  /** A value must fall in the same bin when it is taken out, on any machine: hence StrictMath. */
  private static final double WIDTH = StrictMath.log(1.0095);

  /** Lifts the bins of all positive doubles above 0, which is the bin of zero. */
  private static final int OFFSET = 80_000;

  private final NavigableMap<Integer, Long> counts = new TreeMap<>();

  void add(BigDecimal value, long count) {
    add(bin(value), count);
  }

  void addAll(Bins other) {
    other.counts.forEach(this::add);
  }

  boolean isEmpty() {
    return counts.isEmpty();
  }

  boolean sameAs(Bins other) {
    return counts.equals(other.counts);
  }

  /** The roundest number in the bin of the value at a rank, counted from 0. */
  BigDecimal atRank(long rank) {
    return roundest(Percentile.atRank(counts, rank));
  }

  /** A number that is not below the lowest value, and within 1% of it. */
  BigDecimal aboveLowest() {
    return upperEdge(counts.firstKey());
  }

  /** A number that is not above the highest value, and within 1% of it. */
  BigDecimal belowHighest() {
    return upperEdge(-counts.lastKey()).negate();
  }

  void write(StateWriter out) {
    out.number(counts.size());
    int previous = 0;
    for (Map.Entry<Integer, Long> bin : counts.entrySet()) {
      out.number(bin.getKey() - previous);
      out.number(bin.getValue());
      previous = bin.getKey();
    }
  }

  void read(StateReader in) {
    int bin = 0;
    for (int left = in.count(); left > 0; left--) {
      bin += in.count();
      counts.put(bin, in.number());
    }
  }

  private void add(int bin, long count) {
    counts.merge(bin, count, (a, b) -> a + b == 0 ? null : a + b);
  }

  private static int bin(BigDecimal value) {
    double size = Math.max(Double.MIN_VALUE, Math.min(Double.MAX_VALUE, value.abs().doubleValue()));
    return value.signum() * (OFFSET + (int) Math.floor(StrictMath.log(size) / WIDTH));
  }

  private static BigDecimal upperEdge(int bin) {
    double size = StrictMath.exp((Math.abs(bin) - OFFSET + (bin > 0 ? 1 : 0)) * WIDTH);
    return BigDecimal.valueOf(Integer.signum(bin) * Math.min(size, Double.MAX_VALUE))
        .round(new MathContext(6, RoundingMode.CEILING));
  }

  private static BigDecimal roundest(int bin) {
    if (bin == 0) {
      return BigDecimal.ZERO;
    }
    double middle = StrictMath.exp((Math.abs(bin) - OFFSET + 0.5) * WIDTH);
    BigDecimal exact = BigDecimal.valueOf(Integer.signum(bin) * Math.min(middle, Double.MAX_VALUE));
    for (int digits = 1; digits < 5; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (bin(rounded) == bin) {
        return rounded;
      }
    }
    return exact;
  }
}
