package dev.procession.engine.kpi;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.time.ZoneId;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Adds up cells: whole months where they fit in the period, then days, then hours. */
public record CellKpis(CellStore store, ZoneId zone) implements KpiSource {
  @Override
  public Totals total(Set<Measure> measures, Interval interval) {
    return totals(sum(measures, interval), measures);
  }

  /** All that is kept of one measure in a period. */
  public Aggregate aggregate(Measure measure, Interval interval) {
    return sum(Set.of(measure), interval).of(measure.name(), measure.function());
  }

  @Override
  public NavigableMap<Instant, Totals> steps(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Cell> sums = new TreeMap<>();
    visit(
        interval,
        Grain.within(step),
        (key, cell) -> {
          if (measures.stream().anyMatch(measure -> cell.find(measure.name()) != null)) {
            Instant start = step.start(key.start(), zone);
            add(sums.computeIfAbsent(start, unused -> new Cell()), cell, measures);
            TooManyPointsException.check(sums.size());
          }
        });
    return new TreeMap<>(Maps.transformValues(sums, sum -> totals(sum, measures)));
  }

  @Override
  public NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Long> counts = new TreeMap<>();
    visit(
        interval,
        Grain.within(step),
        (key, cell) -> {
          for (Measure measure : measures) {
            Aggregate part = cell.find(measure.name());
            if (part != null) {
              counts.merge(step.start(key.start(), zone), part.count(), Long::sum);
            }
          }
        });
    return counts;
  }

  private Cell sum(Set<Measure> measures, Interval interval) {
    Cell sum = new Cell();
    visit(interval, Grain.MONTH, (key, cell) -> add(sum, cell, measures));
    return sum;
  }

  private static void add(Cell sum, Cell cell, Set<Measure> measures) {
    for (Measure measure : measures) {
      Aggregate part = cell.find(measure.name());
      if (part != null) {
        sum.of(measure.name(), measure.function()).unite(part);
      }
    }
  }

  private static Totals totals(Cell sum, Set<Measure> measures) {
    Totals totals = new Totals();
    measures.forEach(each -> totals.put(each, sum.of(each.name(), each.function()).value(each)));
    return totals;
  }

  /** Visits the fewest cells, none coarser than a grain, that make up the interval. */
  private void visit(Interval interval, Grain grain, BiConsumer<CellKey, Cell> visitor) {
    Instant from = interval.from();
    Instant to = interval.to();
    if (!from.isBefore(to)) {
      return;
    }
    if (grain == Grain.HOUR) {
      store.scan(grain, interval, visitor);
      return;
    }
    CalendarUnit unit = grain.unit();
    boolean startsWhole = interval.isOpenAtStart() || unit.start(from, zone).equals(from);
    Instant wholeFrom = startsWhole ? from : unit.next(from, zone);
    Instant wholeTo = interval.isOpenAtEnd() ? to : unit.start(to, zone);
    if (wholeFrom.isBefore(wholeTo)) {
      visit(new Interval(from, wholeFrom), grain.finer(), visitor);
      store.scan(grain, new Interval(wholeFrom, wholeTo), visitor);
      visit(new Interval(wholeTo, to), grain.finer(), visitor);
    } else {
      visit(interval, grain.finer(), visitor);
    }
  }
}
