package dev.procession.engine.kpi;

import static java.util.Objects.requireNonNullElseGet;

import dev.procession.engine.kpi.Measure.Function;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of one measure in one cell, in a form from which each can be taken out again; or a
 * change to that. Sums are decimals, since floats do not subtract back. For one thread.
 */
public final class Aggregate {
  private final Function function;
  private final Bins bins = new Bins();
  private final Extremes lowest = new Extremes(Comparator.naturalOrder());
  private final Extremes highest = new Extremes(Comparator.reverseOrder());
  private long count;
  private BigDecimal sum = BigDecimal.ZERO;
  private BigDecimal squares = BigDecimal.ZERO;

  /** Null if the measure has no percentiles, or a cell that was added in did not keep them. */
  private @Nullable FewValues fewValues;

  Aggregate(Function function) {
    this(function, keepsRanks(function) ? new FewValues() : null);
  }

  private Aggregate(Function function, @Nullable FewValues fewValues) {
    this.function = function;
    this.fewValues = fewValues;
  }

  private static boolean keepsRanks(Function function) {
    return function == Function.PERCENTILE || function == Function.SUMMARY;
  }

  static boolean keepsExtremes(Function function) {
    return function == Function.MIN || function == Function.MAX || function == Function.SUMMARY;
  }

  Function function() {
    return function;
  }

  /** Puts a value into a change, or takes one out. */
  void add(BigDecimal value, int sign) {
    count += sign;
    if (function != Function.COUNT) {
      sum = sign > 0 ? sum.add(value) : sum.subtract(value);
    }
    if (function == Function.STDDEV) {
      squares = squares.add(value.multiply(sign > 0 ? value : value.negate()));
    }
    if (keepsRanks(function)) {
      bins.add(value, sign);
    }
    if (fewValues != null) {
      fewValues.add(value, sign);
    }
    if (function == Function.MIN || function == Function.SUMMARY) {
      lowest.add(value, sign);
    }
    if (function == Function.MAX || function == Function.SUMMARY) {
      highest.add(value, sign);
    }
  }

  /** Adds one change to another. */
  void addChange(Aggregate change) {
    lowest.include(change.lowest);
    highest.include(change.highest);
    addSums(change);
  }

  /** Applies a change to what a cell stores. */
  void apply(Aggregate change, Grain grain) {
    lowest.apply(change.lowest, count);
    highest.apply(change.highest, count);
    if (grain == Grain.BLOCK) {
      fewValues = null;
    } else {
      lowest.trim();
      highest.trim();
    }
    addSums(change);
  }

  /** Adds what another cell stores. */
  void unite(Aggregate other) {
    lowest.unite(count, other.lowest, other.count);
    highest.unite(count, other.highest, other.count);
    addSums(other);
  }

  private void addSums(Aggregate other) {
    count += other.count;
    sum = sum.add(other.sum);
    squares = squares.add(other.squares);
    bins.addAll(other.bins);
    if (fewValues != null && other.fewValues != null) {
      fewValues.addAll(other.fewValues);
    } else {
      fewValues = null;
    }
  }

  /** Takes the minima and maxima of another aggregate of the same values. */
  void takeExtremesOf(Aggregate other) {
    lowest.replaceWith(other.lowest);
    highest.replaceWith(other.highest);
  }

  boolean isZero() {
    return count == 0
        && sum.signum() == 0
        && squares.signum() == 0
        && bins.isEmpty()
        && (fewValues == null || fewValues.isEmpty())
        && lowest.isEmpty()
        && highest.isEmpty();
  }

  /** Whether all the extremes that it kept have been taken out, while other values remain. */
  boolean needsRefill() {
    return count > 0
        && keepsExtremes(function)
        && ((function != Function.MAX && lowest.isEmpty())
            || (function != Function.MIN && highest.isEmpty()));
  }

  /** The measure's value. Of no values, a count or sum is zero and all else is absent. */
  Estimate value(Measure measure) {
    return measure.function() == Function.PERCENTILE
        ? percentile(measure.percentile())
        : Estimate.exact(sums().value(measure.function()));
  }

  public Sums sums() {
    return new Sums(count, sum, squares, min(), max());
  }

  /** How many shares it holds. */
  public long count() {
    return count;
  }

  public @Nullable BigDecimal min() {
    return plain(lowest.first());
  }

  public @Nullable BigDecimal max() {
    return plain(highest.first());
  }

  /** A percentile as a spreadsheet has it: exact where few values differ, and else within 1%. */
  public Estimate percentile(int percent) {
    if (count == 0) {
      return Estimate.exact(null);
    }
    Percentile percentile = Percentile.of(percent, count);
    NavigableMap<BigDecimal, Long> values = fewValues == null ? null : fewValues.list();
    if (values != null) {
      return Estimate.exact(plain(percentile.among(rank -> Percentile.atRank(values, rank))));
    }
    // With more digits than the sum has, so that rounding cannot take it past any value.
    MathContext digits = new MathContext(sum.stripTrailingZeros().precision() + 20);
    BigDecimal mean = sum.divide(BigDecimal.valueOf(count), digits);
    if (count == 1 || (count == 2 && percent == 50)) {
      return Estimate.exact(plain(mean));
    }
    // Where the extremes are not kept, the outermost bins and the mean still lie between them.
    BigDecimal low = requireNonNullElseGet(lowest.first(), () -> bins.aboveLowest().min(mean));
    BigDecimal high = requireNonNullElseGet(highest.first(), () -> bins.belowHighest().max(mean));
    BigDecimal near = percentile.among(bins::atRank);
    // The bin of zero holds no other value.
    boolean zero = near.signum() == 0 && bins.atRank(percentile.rank()).signum() == 0;
    return new Estimate(plain(near.max(low).min(high)), !zero);
  }

  /** One spelling for one number, whatever has been put in and taken out. */
  public static @Nullable BigDecimal plain(@Nullable BigDecimal number) {
    if (number == null) {
      return null;
    }
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  /** Whether both give the same answers. How many extremes each happens to keep does not matter. */
  boolean sameAs(Aggregate other) {
    return toString().equals(other.toString())
        && bins.sameAs(other.bins)
        && (fewValues == null || other.fewValues == null || fewValues.sameAs(other.fewValues));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("count ").append(count);
    describe(text, "sum", function == Function.COUNT ? null : plain(sum));
    describe(text, "squares", function == Function.STDDEV ? plain(squares) : null);
    describe(text, "min", min());
    describe(text, "max", max());
    return text.toString();
  }

  private static void describe(StringBuilder text, String name, @Nullable BigDecimal number) {
    if (number != null) {
      text.append(", ").append(name).append(' ').append(number.toPlainString());
    }
  }

  void write(StateWriter out) {
    out.text(function.name());
    out.number(count);
    out.decimal(sum);
    out.decimal(squares);
    bins.write(out);
    lowest.write(out);
    highest.write(out);
    out.optional(fewValues, (writer, values) -> values.write(writer));
  }

  static Aggregate read(StateReader in, boolean hasFewValues) {
    Aggregate aggregate = new Aggregate(Function.valueOf(in.text()), null);
    aggregate.count = in.number();
    aggregate.sum = in.decimal();
    aggregate.squares = in.decimal();
    aggregate.bins.read(in);
    aggregate.lowest.read(in);
    aggregate.highest.read(in);
    aggregate.fewValues = hasFewValues ? in.optional(FewValues::read) : null;
    return aggregate;
  }
}
