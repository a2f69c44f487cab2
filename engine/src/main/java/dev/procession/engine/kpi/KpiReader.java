package dev.procession.engine.kpi;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.procession.engine.kpi.Measure.Function;
import dev.procession.engine.kpi.Reading.Outlier;
import dev.procession.engine.kpi.Reading.Point;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads KPIs from cells: whole months where they fit in the period, then days, then hours. A
 * question that has no answer gives an {@link IllegalArgumentException}.
 */
public record KpiReader(CellStore store, ZoneId zone, Instant now) {
  private static final int MOST_POINTS = 25_000;

  /** Reads a KPI, by a dimension and in steps where these are given. */
  public Reading read(
      Kpi kpi, Interval interval, @Nullable String by, @Nullable CalendarUnit step) {
    return read(kpi, interval, by, step == null ? null : series(kpi, interval, step), List.of());
  }

  /** Like {@link #read}, but if the series would be too long, leaves far-off times out of it. */
  public Reading readFitting(Kpi kpi, Interval interval, @Nullable String by, CalendarUnit step) {
    try {
      return read(kpi, interval, by, step);
    } catch (TooManyPointsException tooMany) {
      ChartRange chartRange = chartRange(kpi, interval);
      if (chartRange.outside().isEmpty()) {
        throw tooMany;
      }
      return read(
          kpi, interval, by, series(kpi, chartRange.shown(), step), outliers(kpi, chartRange));
    }
  }

  private Reading read(
      Kpi kpi,
      Interval interval,
      @Nullable String by,
      @Nullable List<Point> series,
      List<Outlier> outside) {
    List<String> dimensions = kpi.definition().dimensions();
    if (by != null && !dimensions.contains(by)) {
      throw new IllegalArgumentException(
          "Expected a dimension of %s (%s), but found '%s'"
              .formatted(
                  kpi.name(),
                  dimensions.isEmpty() ? "it has none" : String.join(", ", dimensions),
                  by));
    }
    Set<Measure> measures = kpi.measures();
    Estimate total = total(measures, interval).value(kpi);
    if (by == null) {
      return new Reading(total, null, Set.of(), series, outside);
    }
    Map<String, Estimate> estimates = groups(kpi, measures, interval, by);
    SortedMap<String, @Nullable BigDecimal> groups = new TreeMap<>();
    estimates.forEach((member, estimate) -> groups.put(member, estimate.value()));
    Set<String> approximate = Maps.filterValues(estimates, Estimate::approximate).keySet();
    return new Reading(total, groups, Set.copyOf(approximate), series, outside);
  }

  /** The part of a period that a chart of the KPI shows. */
  public ChartRange chartRange(Kpi kpi, Interval period) {
    Set<Measure> measures = kpi.measures();
    return ChartRange.of(period, (part, grain) -> counts(measures, part, grain), zone, now);
  }

  /** The KPI's values in the times that a chart leaves out. */
  public List<Outlier> outliers(Kpi kpi, ChartRange chartRange) {
    return chartRange.outside().stream()
        .map(part -> new Outlier(part, total(kpi.measures(), part).value(kpi)))
        .toList();
  }

  private NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, Grain grain) {
    NavigableMap<Instant, Long> counts = new TreeMap<>();
    visitCells(
        CellKey.TOTAL,
        interval,
        grain,
        (key, cell) -> {
          for (Measure measure : measures) {
            Aggregate part = cell.find(measure.name());
            if (part != null) {
              counts.merge(grain.unit().start(key.start(), zone), part.count(), Long::sum);
            }
          }
        });
    return counts;
  }

  /** All that is kept of one measure in a period. */
  public Aggregate aggregate(Measure measure, Interval interval) {
    return total(Set.of(measure), interval).of(measure);
  }

  private Totals total(Set<Measure> measures, Interval interval) {
    return byMember(measures, interval, CellKey.TOTAL).getOrDefault(CellKey.TOTAL, new Totals());
  }

  private Map<String, Estimate> groups(
      Kpi kpi, Set<Measure> measures, Interval interval, String dimension) {
    Map<String, Estimate> groups = new HashMap<>();
    byMember(measures, interval, dimension)
        .forEach((member, totals) -> groups.put(member, totals.value(kpi)));
    if (kpi.definition() instanceof Measure measure && measure.function() == Function.OPEN) {
      groups.values().removeIf(Estimate.exact(BigDecimal.ZERO)::equals);
    }
    return groups;
  }

  private Map<String, Totals> byMember(Set<Measure> measures, Interval interval, String dimension) {
    Map<String, Totals> members = new HashMap<>();
    Set<Measure> cumulative = cumulative(measures);
    if (!cumulative.isEmpty()) {
      add(members, cumulative, new Interval(Interval.ALL.from(), interval.from()), dimension);
    }
    add(members, measures, interval, dimension);
    return members;
  }

  private void add(
      Map<String, Totals> members, Set<Measure> measures, Interval interval, String dimension) {
    visitCells(
        dimension,
        interval,
        Grain.MONTH,
        (key, cell) -> {
          if (Totals.holdsAny(cell, measures)) {
            members.computeIfAbsent(key.member(), unused -> new Totals()).add(cell, measures);
          }
        });
  }

  /** The measures whose value at the end of a period includes all that came before it. */
  private static Set<Measure> cumulative(Set<Measure> measures) {
    return measures.stream()
        .filter(measure -> measure.function() == Function.OPEN)
        .collect(toSet());
  }

  /** The KPI's value in each step of an interval. */
  public List<Point> series(Kpi kpi, Interval interval, CalendarUnit step) {
    Set<Measure> measures = kpi.measures();
    NavigableMap<Instant, Totals> steps = steps(measures, interval, step);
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
    checkLength(first, end, step);
    Set<Measure> cumulative = cumulative(measures);
    Totals before =
        cumulative.isEmpty()
            ? new Totals()
            : total(cumulative, new Interval(interval.from(), interval.from()));
    for (Instant start = first; start.isBefore(end); start = step.next(start, zone)) {
      Totals totals = steps.getOrDefault(start, new Totals());
      totals.add(before, cumulative);
      Estimate estimate = totals.value(kpi);
      points.add(new Point(start, estimate.value(), estimate.approximate()));
      before = totals;
    }
    return points;
  }

  private NavigableMap<Instant, Totals> steps(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    Grain coarsest =
        switch (step) {
          case HOUR -> Grain.HOUR;
          case DAY, WEEK -> Grain.DAY;
          case MONTH, QUARTER, YEAR -> Grain.MONTH;
        };
    NavigableMap<Instant, Totals> steps = new TreeMap<>();
    visitCells(
        CellKey.TOTAL,
        interval,
        coarsest,
        (key, cell) -> {
          if (Totals.holdsAny(cell, measures)) {
            steps
                .computeIfAbsent(step.start(key.start(), zone), unused -> new Totals())
                .add(cell, measures);
            checkLength(steps.firstKey(), steps.lastKey(), step);
          }
        });
    return steps;
  }

  private void checkLength(Instant first, Instant end, CalendarUnit step) {
    Duration one = Duration.between(first, step.shift(first, 12, zone)).dividedBy(12);
    if (Duration.between(first, end).toSeconds() / one.toSeconds() > MOST_POINTS) {
      throw new TooManyPointsException();
    }
  }

  private static final class TooManyPointsException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    TooManyPointsException() {
      super(
          "The series is over the limit of 25,000 points; choose a longer step or a shorter period");
    }
  }

  /** Visits the fewest cells, none coarser than a grain, that make up the interval. */
  private void visitCells(
      String dimension, Interval interval, Grain grain, BiConsumer<CellKey, Cell> visitor) {
    Instant from = interval.from();
    Instant to = interval.to();
    if (!from.isBefore(to)) {
      return;
    }
    if (grain == Grain.HOUR) {
      store.scan(dimension, null, grain, interval, visitor);
      return;
    }
    CalendarUnit unit = grain.unit();
    boolean startsWhole = interval.isOpenAtStart() || unit.start(from, zone).equals(from);
    Instant wholeFrom = startsWhole ? from : unit.next(from, zone);
    Instant wholeTo = interval.isOpenAtEnd() ? to : unit.start(to, zone);
    if (wholeFrom.isBefore(wholeTo)) {
      visitCells(dimension, new Interval(from, wholeFrom), grain.finer(), visitor);
      store.scan(dimension, null, grain, new Interval(wholeFrom, wholeTo), visitor);
      visitCells(dimension, new Interval(wholeTo, to), grain.finer(), visitor);
    } else {
      visitCells(dimension, interval, grain.finer(), visitor);
    }
  }
}
