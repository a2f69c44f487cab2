package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.LocalHours;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.Shares;
import dev.procession.ejb.analysis.query.SumsSql;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Adds up measures' shares over time. One query gives all days of a measure, and serves its value,
 * the period before and its trend. Only where an interval cuts a day are that day's hours read. For
 * one thread.
 */
final class SharesInTime {
  /** More would save little time, and make the answer for a long log too large. */
  private static final int MOST_IN_ONE_QUERY = 8;

  private final Selection selection;
  private final ZoneId zone;
  private final Map<Measure, List<Series>> seriesOf = new HashMap<>();
  private final Map<Series, List<Series>> together = new HashMap<>();

  /**
   * Some sums by the hour in which their rows lie.
   *
   * @param rows what follows {@code FROM}, ending in a condition
   */
  private record Series(Query rows, Query hour, SumsSql sums) {}

  SharesInTime(Selection selection) {
    this.selection = selection;
    zone = selection.model().zone();
  }

  /** Lets measures that will all be asked for share their passes over the facts. */
  void expect(Collection<Measure> measures) {
    Stream<Series> plain =
        measures.stream()
            .flatMap(measure -> series(measure).stream())
            .filter(each -> each.sums().isPlain())
            .distinct();
    for (List<Series> alike :
        plain.collect(groupingBy(each -> List.of(each.rows(), each.hour()))).values()) {
      Lists.partition(alike, MOST_IN_ONE_QUERY)
          .forEach(some -> some.forEach(each -> together.put(each, some)));
    }
  }

  /** The sums in each step that holds a share of the interval. */
  Map<Instant, Sums> steps(Measure measure, Interval interval, CalendarUnit step) {
    Map<Instant, Sums> steps = new HashMap<>();
    parts(measure, interval, step == CalendarUnit.HOUR)
        .forEach((start, sums) -> steps.merge(step.start(start, zone), sums, Sums::plus));
    return steps;
  }

  /** The sums in an interval, by the starts of days and hours, or of hours alone. */
  Map<Instant, Sums> parts(Measure measure, Interval interval, boolean inHours) {
    Map<Instant, Sums> parts = new HashMap<>();
    List<Series> all = series(measure);
    visit(all.get(0), interval, inHours, parts::put);
    if (all.size() > 1) {
      visit(
          all.get(1),
          interval,
          inHours,
          (start, closed) ->
              parts.merge(start, Sums.of(BigDecimal.ONE.negate(), closed.count()), Sums::plus));
    }
    return parts;
  }

  /** A count of open instances has a second series, of those that close. */
  private List<Series> series(Measure measure) {
    return seriesOf.computeIfAbsent(
        measure,
        unused -> {
          Shares shares = new Shares(selection, measure);
          Series own =
              new Series(
                  shares.candidates(),
                  shares.hour(),
                  new SumsSql(shares.value(), measure.function()));
          return measure.function() == Measure.Function.OPEN
              ? List.of(
                  own,
                  new Series(
                      shares.candidates(),
                      shares.closingHour(),
                      new SumsSql(shares.value(), Measure.Function.COUNT)))
              : List.of(own);
        });
  }

  private void visit(
      Series series, Interval interval, boolean inHours, BiConsumer<Instant, Sums> visitor) {
    Instant first = CalendarUnit.DAY.start(interval.from(), zone);
    Instant last = CalendarUnit.DAY.start(interval.to(), zone);
    Instant wholeFrom =
        interval.isOpenAtStart() || first.equals(interval.from())
            ? interval.from()
            : CalendarUnit.DAY.next(first, zone);
    Instant wholeTo = interval.isOpenAtEnd() ? interval.to() : last;
    if (inHours || !wholeFrom.isBefore(wholeTo)) {
      visitHours(series, interval, visitor);
    } else {
      visitHours(series, new Interval(interval.from(), wholeFrom), visitor);
      read(
          series,
          LocalHours.dayOf(series.hour()),
          Interval.ALL,
          new Interval(wholeFrom, wholeTo),
          visitor);
      visitHours(series, new Interval(wholeTo, interval.to()), visitor);
    }
  }

  /** Reads whole days, so that other intervals with the same days share the answer. */
  private void visitHours(Series series, Interval interval, BiConsumer<Instant, Sums> visitor) {
    if (!interval.isEmpty()) {
      Interval days =
          new Interval(
              CalendarUnit.DAY.start(interval.from(), zone),
              CalendarUnit.DAY.next(interval.to().minusSeconds(1), zone));
      read(series, series.hour(), days, interval, visitor);
    }
  }

  private void read(
      Series series,
      Query key,
      Interval asked,
      Interval wanted,
      BiConsumer<Instant, Sums> visitor) {
    List<Series> batch = together.getOrDefault(series, List.of(series));
    LocalHours hours = selection.hours();
    Query query =
        Query.of(
            "SELECT ?, ? FROM ? AND ? GROUP BY ALL HAVING count(*) > 0",
            key,
            Query.list(batch.stream().map(each -> each.sums().columns()).toList()),
            series.rows(),
            hours.within(series.hour(), asked));
    FactRow.Reader<List<Sums>> all =
        row -> {
          List<Sums> sums = new ArrayList<>(batch.size());
          for (Series each : batch) {
            sums.add(each.sums().read(row));
          }
          return sums;
        };
    int index = batch.indexOf(series);
    selection
        .facts()
        .merged(
            query,
            row -> hours.start(row.number()),
            all,
            (one, other) -> List.of(one.get(0).plus(other.get(0))))
        .forEach(
            (start, sums) -> {
              if (wanted.contains(start) && sums.get(index).count() > 0) {
                visitor.accept(start, sums.get(index));
              }
            });
  }
}
