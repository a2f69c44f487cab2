package dev.procession.engine.kpi;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The part of a period that a chart shows. It keeps the period's bounds where these are near the
 * {@link MainMonths} of the values, and otherwise begins and ends with those values.
 *
 * @param outside the months before and after the shown part that hold values
 */
public record ChartRange(Interval shown, List<Interval> outside) {
  /** A chart has no more points than this, whatever step is asked for. */
  public static final int MOST_POINTS = 400;

  private static final int USUAL_POINTS = 72;

  /** The shortest step that covers an interval in few enough points. */
  public static CalendarUnit stepFor(Interval interval, ZoneId zone) {
    return steps(interval, USUAL_POINTS, zone).findFirst().orElse(CalendarUnit.YEAR);
  }

  /** The steps that give an interval more than one point, and not too many. */
  public static List<CalendarUnit> stepsFor(Interval interval, ZoneId zone) {
    return steps(interval, MOST_POINTS, zone)
        .filter(step -> step.next(interval.from(), zone).isBefore(interval.to()))
        .toList();
  }

  private static Stream<CalendarUnit> steps(Interval interval, int points, ZoneId zone) {
    return Stream.of(CalendarUnit.values())
        .filter(step -> !step.shift(interval.from(), points, zone).isBefore(interval.to()));
  }

  /**
   * Chooses the range for a period.
   *
   * @param counts how many values lie in each month, day or hour of an interval that has any
   */
  static ChartRange of(
      Interval period,
      BiFunction<Interval, Grain, NavigableMap<Instant, Long>> counts,
      ZoneId zone,
      Instant now) {
    NavigableMap<Instant, Long> months = counts.apply(period, Grain.MONTH);
    Instant present =
        Comparators.max(
            period.from(), Comparators.min(period.to(), CalendarUnit.HOUR.next(now, zone)));
    if (months.isEmpty()) {
      boolean bounded = !period.isOpenAtEnd() && isNear(period.from(), present);
      return new ChartRange(new Interval(bounded ? period.from() : present, present), List.of());
    }
    Search search = new Search(period, counts, zone);
    MainMonths main = MainMonths.of(months, now);
    List<Interval> outside = new ArrayList<>();
    Instant before = months.lowerKey(main.first());
    if (before != null) {
      outside.add(search.within(months.firstKey(), before, CalendarUnit.MONTH));
    }
    Instant after = months.higherKey(main.last());
    if (after != null) {
      outside.add(search.within(after, months.lastKey(), CalendarUnit.MONTH));
    }
    boolean keepsStart =
        before == null && !period.isOpenAtStart() && isNear(period.from(), main.first());
    boolean endsAtPresent =
        after == null
            && !period.isOpenAtEnd()
            && isNear(main.last(), present)
            && counts.apply(new Interval(present, period.to()), Grain.MONTH).isEmpty();
    Instant from =
        keepsStart ? period.from() : search.hour(main.first(), NavigableMap::firstKey).from();
    Instant to = endsAtPresent ? present : search.hour(main.last(), NavigableMap::lastKey).to();
    return new ChartRange(new Interval(from, to), List.copyOf(outside));
  }

  private static boolean isNear(Instant earlier, Instant later) {
    return Duration.between(earlier, later).compareTo(MainMonths.LONGEST_GAP) <= 0;
  }

  /** Narrows a month down to the hour of its first or last value in the period. */
  private record Search(
      Interval period,
      BiFunction<Interval, Grain, NavigableMap<Instant, Long>> counts,
      ZoneId zone) {
    Interval hour(Instant month, Function<NavigableMap<Instant, Long>, Instant> end) {
      Instant day = end.apply(counts.apply(within(month, month, CalendarUnit.MONTH), Grain.DAY));
      Instant hour = end.apply(counts.apply(within(day, day, CalendarUnit.DAY), Grain.HOUR));
      return within(hour, hour, CalendarUnit.HOUR);
    }

    /** The units from one to another, as far as they lie in the period. */
    Interval within(Instant first, Instant last, CalendarUnit unit) {
      return new Interval(
          Comparators.max(period.from(), first),
          Comparators.min(period.to(), unit.next(last, zone)));
    }
  }
}
