package dev.procession.engine.kpi;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.BiFunction;

/**
 * The part of a period that a chart shows. It keeps the period's bounds where these are near the
 * {@link Bulk} of the values, and otherwise begins and ends with those values.
 *
 * @param outside the months before it, and those after it, that hold the other values
 */
public record Stretch(Interval shown, List<Interval> outside) {
  /**
   * Finds it.
   *
   * @param counts how many values lie in each month, day or hour of an interval that has any
   */
  static Stretch of(
      Interval period,
      BiFunction<Interval, Grain, NavigableMap<Instant, Long>> counts,
      ZoneId zone,
      Instant now) {
    NavigableMap<Instant, Long> months = counts.apply(period, Grain.MONTH);
    Instant present =
        Comparators.max(period.from(), Comparators.min(period.to(), Unit.HOUR.next(now, zone)));
    if (months.isEmpty()) {
      boolean bounded = !period.isOpenAtEnd() && isNear(period.from(), present);
      return new Stretch(new Interval(bounded ? period.from() : present, present), List.of());
    }
    Search search = new Search(period, counts, zone);
    Bulk bulk = Bulk.of(months, now);
    List<Interval> outside = new ArrayList<>();
    Instant before = months.lowerKey(bulk.first());
    if (before != null) {
      outside.add(search.within(months.firstKey(), before, Unit.MONTH));
    }
    Instant after = months.higherKey(bulk.last());
    if (after != null) {
      outside.add(search.within(after, months.lastKey(), Unit.MONTH));
    }
    boolean keepsStart =
        before == null && !period.isOpenAtStart() && isNear(period.from(), bulk.first());
    boolean endsAtPresent =
        after == null
            && !period.isOpenAtEnd()
            && isNear(bulk.last(), present)
            && counts.apply(new Interval(present, period.to()), Grain.MONTH).isEmpty();
    Instant from = keepsStart ? period.from() : search.firstHour(bulk.first()).from();
    Instant to = endsAtPresent ? present : search.lastHour(bulk.last()).to();
    return new Stretch(new Interval(from, to), List.copyOf(outside));
  }

  private static boolean isNear(Instant earlier, Instant later) {
    return Duration.between(earlier, later).compareTo(Bulk.LONGEST_GAP) <= 0;
  }

  /** Narrows a month down to the hour of its first or last value in the period. */
  private record Search(
      Interval period,
      BiFunction<Interval, Grain, NavigableMap<Instant, Long>> counts,
      ZoneId zone) {
    Interval firstHour(Instant month) {
      Instant day = counts.apply(within(month, month, Unit.MONTH), Grain.DAY).firstKey();
      Instant hour = counts.apply(within(day, day, Unit.DAY), Grain.HOUR).firstKey();
      return within(hour, hour, Unit.HOUR);
    }

    Interval lastHour(Instant month) {
      Instant day = counts.apply(within(month, month, Unit.MONTH), Grain.DAY).lastKey();
      Instant hour = counts.apply(within(day, day, Unit.DAY), Grain.HOUR).lastKey();
      return within(hour, hour, Unit.HOUR);
    }

    /** The units from one to another, as far as they lie in the period. */
    Interval within(Instant first, Instant last, Unit unit) {
      return new Interval(
          Comparators.max(period.from(), first),
          Comparators.min(period.to(), unit.next(last, zone)));
    }
  }
}
