package dev.procession.engine.kpi;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * Counts of values in logarithmic bins. A bin is under 1% wide, so any number in it is within 1% of
 * any other. Unlike a sketch that merges bins, counts can be taken out again exactly.
 */
final class Bins {
  /** A value must fall in the same bin when it is taken out, on any machine: hence StrictMath. */
  private static final double WIDTH = StrictMath.log(1.0095);

  /** Lifts the bins of all positive doubles above 0, which is the bin of zero. */
  private static final int OFFSET = 80_000;

  /**
   * The bins whose count is not zero, in order. A commit reads and writes very many, so these are
   * arrays.
   */
  private int[] bins = {};

  private long[] counts = {};
  private int size;

  void add(BigDecimal value, long count) {
    int bin = bin(value);
    int index = Arrays.binarySearch(bins, 0, size, bin);
    if (index >= 0 && counts[index] + count != 0) {
      counts[index] += count;
    } else {
      merge(new int[] {bin}, new long[] {count}, 1);
    }
  }

  void addAll(Bins other) {
    if (other.size > 0) {
      merge(other.bins, other.counts, other.size);
    }
  }

  private void merge(int[] otherBins, long[] otherCounts, int otherSize) {
    int[] merged = new int[size + otherSize];
    long[] sums = new long[merged.length];
    int length = 0;
    for (int mine = 0, theirs = 0; mine < size || theirs < otherSize; ) {
      int bin =
          Math.min(
              mine < size ? bins[mine] : Integer.MAX_VALUE,
              theirs < otherSize ? otherBins[theirs] : Integer.MAX_VALUE);
      long sum = mine < size && bins[mine] == bin ? counts[mine++] : 0;
      sum += theirs < otherSize && otherBins[theirs] == bin ? otherCounts[theirs++] : 0;
      if (sum != 0) {
        merged[length] = bin;
        sums[length++] = sum;
      }
    }
    bins = merged;
    counts = sums;
    size = length;
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean sameAs(Bins other) {
    return Arrays.equals(bins, 0, size, other.bins, 0, other.size)
        && Arrays.equals(counts, 0, size, other.counts, 0, other.size);
  }

  /** The roundest number in the bin of the value at a rank, counted from 0. */
  BigDecimal atRank(long rank) {
    int index = 0;
    for (long passed = counts[0]; passed <= rank; passed += counts[index]) {
      index++;
    }
    return roundest(bins[index]);
  }

  /** A number that is not below the lowest value, and within 1% of it. */
  BigDecimal aboveLowest() {
    return upperEdge(bins[0]);
  }

  /** A number that is not above the highest value, and within 1% of it. */
  BigDecimal belowHighest() {
    return upperEdge(-bins[size - 1]).negate();
  }

  void write(StateWriter out) {
    out.number(size);
    for (int index = 0; index < size; index++) {
      out.number(bins[index] - (index == 0 ? 0 : bins[index - 1]));
      out.number(counts[index]);
    }
  }

  void read(StateReader in) {
    size = in.count();
    bins = new int[size];
    counts = new long[size];
    for (int index = 0; index < size; index++) {
      bins[index] = in.count() + (index == 0 ? 0 : bins[index - 1]);
      counts[index] = in.number();
    }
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
