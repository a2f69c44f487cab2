package dev.procession.engine.kpi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.procession.engine.kpi.Reading.Outlier;
import dev.procession.engine.kpi.Reading.Point;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads KPIs over periods and in steps. A question that has no answer gives an {@link
 * IllegalArgumentException}.
 */
public record KpiReader(KpiSource source, ZoneId zone, Instant now) {
  public KpiReader(CellStore cells, ZoneId zone, Instant now) {
    this(new CellKpis(cells, zone), zone, now);
  }

  /** The KPI's value in an interval. */
  public Estimate value(Kpi kpi, Interval interval) {
    Totals totals = source.total(kpi.measures(), interval);
    totals.carry(before(kpi, interval), cumulative(kpi));
    return totals.value(kpi);
  }

  /**
   * Reads a KPI, in steps if one is given. If the series would be too long, far-off times are left
   * out of it.
   */
  public Reading read(Kpi kpi, Interval interval, @Nullable CalendarUnit step) {
    Estimate total = value(kpi, interval);
    try {
      return new Reading(total, step == null ? null : series(kpi, interval, step), List.of());
    } catch (TooManyPointsException tooMany) {
      ChartRange range = chartRange(kpi, interval);
      if (range.outside().isEmpty()) {
        throw tooMany;
      }
      return new Reading(
          total, series(kpi, range.shown(), requireNonNull(step)), outliers(kpi, range));
    }
  }

  /** How many shares of a measure lie in an interval. */
  public long count(Measure measure, Interval interval) {
    return source.counts(Set.of(measure), interval, CalendarUnit.YEAR).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  /** The part of a period that a chart of the KPI shows. */
  public ChartRange chartRange(Kpi kpi, Interval period) {
    Set<Measure> measures = kpi.measures();
    return ChartRange.of(
        period, (part, grain) -> source.counts(measures, part, grain.unit()), zone, now);
  }

  /** The KPI's values in the times that a chart leaves out. */
  public List<Outlier> outliers(Kpi kpi, ChartRange chartRange) {
    return chartRange.outside().stream().map(part -> new Outlier(part, value(kpi, part))).toList();
  }

  /** The measures whose value at the end of a period includes all that came before it. */
  private static Set<Measure> cumulative(Kpi kpi) {
    return kpi.measures().stream()
        .filter(measure -> measure.function() == Measure.Function.OPEN)
        .collect(toSet());
  }

  private Totals before(Kpi kpi, Interval interval) {
    Set<Measure> cumulative = cumulative(kpi);
    return cumulative.isEmpty()
        ? new Totals()
        : source.total(cumulative, new Interval(Interval.ALL.from(), interval.from()));
  }

  /** The KPI's value in each step of an interval. */
  public List<Point> series(Kpi kpi, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Totals> steps = source.steps(kpi.measures(), interval, step);
    List<Point> points = new ArrayList<>();
    if (steps.isEmpty() && interval.isOpenAtStart()) {
      return points;
    }
    Instant first = interval.isOpenAtStart() ? steps.firstKey() : step.start(interval.from(), zone);
    // Steps that are still to come are left out, unless they already hold something.
    Instant end = steps.isEmpty() ? first : step.next(steps.lastKey(), zone);
    if (!interval.isOpenAtEnd()) {
      end = Comparators.max(end, interval.to().isAfter(now) ? step.next(now, zone) : interval.to());
    }
    Duration one = Duration.between(first, step.shift(first, 12, zone)).dividedBy(12);
    TooManyPointsException.check(Duration.between(first, end).toSeconds() / one.toSeconds());

    Set<Measure> cumulative = cumulative(kpi);
    Totals before = before(kpi, interval);
    for (Instant start = first; start.isBefore(end); start = step.next(start, zone)) {
      Totals totals = steps.getOrDefault(start, new Totals());
      totals.carry(before, cumulative);
      Estimate estimate = totals.value(kpi);
      points.add(new Point(start, estimate.value(), estimate.approximate()));
      before = totals;
    }
    return points;
  }
}
