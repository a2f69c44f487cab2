package dev.procession.engine.kpi;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a KPI's value ought to be.
 *
 * @param ranges in ascending order; where there are any, they decide the status
 * @param alert the status that raises an alert
 * @param per the periods that a count or a sum is to reach it in, besides the KPI's own
 */
public record Goal(
    @Nullable BigDecimal target,
    Better better,
    List<Range> ranges,
    @Nullable Status alert,
    @Nullable Per per) {

  public static final Goal NONE = new Goal(null, Better.HIGHER, List.of(), null, null);

  /** Every whole day, month or the like. */
  public record Per(CalendarUnit unit, ZoneId zone) {
    boolean includes(Period period) {
      return period instanceof Period.Moving moving
          ? moving.unit() == unit && moving.count() == 1
          : ((Period.Fixed) period).interval().isOne(unit, zone);
    }
  }

  /** The side of the target that is good. */
  public enum Better {
    HIGHER,
    LOWER
  }

  /** How a value stands. */
  public enum Status {
    GOOD,
    WARNING,
    BAD;

    /** As pages and alerts say it. */
    public String words() {
      return switch (this) {
        case GOOD -> "on target";
        case WARNING -> "at risk";
        case BAD -> "off target";
      };
    }

    /** The same of a period that is over. */
    public String wordsAfterwards() {
      return switch (this) {
        case GOOD -> "met";
        case WARNING -> "narrowly missed";
        case BAD -> "missed";
      };
    }
  }

  /** The status of values up to a bound or, with no bound, of all that remain. */
  public record Range(@Nullable BigDecimal bound, boolean inclusive, Status status) {
    boolean holds(BigDecimal value) {
      return bound == null
          || (inclusive ? value.compareTo(bound) <= 0 : value.compareTo(bound) < 0);
    }
  }

  /** Whether it has a target or ranges. */
  public boolean isSet() {
    return target != null || !ranges.isEmpty();
  }

  /** The value's status, or null where the value is absent or nothing judges it. */
  public @Nullable Status status(@Nullable BigDecimal value) {
    if (value == null) {
      return null;
    }
    for (Range range : ranges) {
      if (range.holds(value)) {
        return range.status();
      }
    }
    if (target == null) {
      return null;
    }
    int side = value.compareTo(target);
    return (better == Better.HIGHER ? side >= 0 : side <= 0) ? Status.GOOD : Status.BAD;
  }

  /** The best status of any value from a low one up to a high one, or upwards without end. */
  Status best(BigDecimal low, @Nullable BigDecimal high) {
    // The status changes only at bounds, so a value at each and one just above it stand for all.
    Stream<BigDecimal> atBounds =
        Stream.concat(Stream.ofNullable(target), ranges.stream().map(Range::bound))
            .filter(Objects::nonNull)
            .flatMap(bound -> Stream.of(bound, bound.add(bound.ulp().movePointLeft(40))));
    return Stream.concat(Stream.of(low), atBounds)
        .filter(value -> value.compareTo(low) >= 0 && (high == null || value.compareTo(high) <= 0))
        .map(value -> requireNonNullElse(status(value), Status.GOOD))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  /**
   * The status of a count or a sum that has risen from zero past a limit, so that no further rise
   * can mend it. Null where it has passed none.
   */
  @Nullable Status limitPassed(BigDecimal value) {
    Status left = best(value, null);
    return left.compareTo(best(BigDecimal.ZERO, null)) > 0 ? left : null;
  }
}
