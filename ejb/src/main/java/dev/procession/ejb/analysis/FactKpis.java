package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Dimension;
import dev.procession.ejb.analysis.query.NumberSql;
import dev.procession.ejb.analysis.query.Percentiles;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.Shares;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiSource;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.kpi.Totals;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes KPIs from the facts of some instances, exactly. For one thread. */
public record FactKpis(Selection selection) implements KpiSource, Breakdowns {
  private static final List<Query> ONE_GROUP = List.of(Query.of("0::BIGINT"));

  @Override
  public Totals total(Set<Measure> measures, Interval interval) {
    Totals totals = new Totals();
    for (Measure measure : measures) {
      Shares shares = new Shares(selection, measure);
      if (needsAllValues(measure)) {
        // The answer is shared with the groups by no dimension, so it must be read as those are.
        List<Dimension> none = dimensions(shares, List.of());
        ofAllValues(
                measure,
                shares.rows(shares.countIn(interval)),
                Dimension.partsOf(none),
                Dimension.membersOf(none))
            .values()
            .forEach(value -> totals.put(measure, Estimate.exact(value)));
      } else {
        totals.put(measure, Estimate.exact(sums(measure, interval).value(measure.function())));
      }
    }
    return totals;
  }

  Sums sums(Measure measure, Interval interval) {
    return hours(measure, interval).map(Map.Entry::getValue).reduce(Sums.NONE, Sums::plus);
  }

  @Override
  public NavigableMap<Instant, Totals> steps(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Totals> steps = new TreeMap<>();
    for (Measure measure : measures) {
      BiConsumer<Instant, @Nullable BigDecimal> put =
          (start, value) ->
              steps
                  .computeIfAbsent(start, unused -> new Totals())
                  .put(measure, Estimate.exact(value));
      if (needsAllValues(measure)) {
        stepsOfAllValues(measure, interval, step).forEach(put);
      } else {
        inSteps(measure, interval, step)
            .forEach((start, sums) -> put.accept(start, sums.value(measure.function())));
      }
    }
    return steps;
  }

  @Override
  public NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Long> counts = new TreeMap<>();
    measures.forEach(
        measure ->
            inSteps(measure, interval, step)
                .forEach((start, sums) -> counts.merge(start, sums.count(), Long::sum)));
    return counts;
  }

  @Override
  public List<Group> groups(Kpi kpi, Interval interval, List<String> by) {
    Map<List<String>, Totals> totals = new HashMap<>();
    Map<List<String>, Long> shareCounts = new HashMap<>();
    for (Measure measure : kpi.measures()) {
      Shares shares = new Shares(selection, measure);
      List<Dimension> dimensions = dimensions(shares, by);
      Query rows = shares.rows(shares.countIn(interval));
      BiConsumer<List<String>, @Nullable BigDecimal> put =
          (members, value) ->
              totals
                  .computeIfAbsent(members, unused -> new Totals())
                  .put(measure, Estimate.exact(value));
      if (needsAllValues(measure)) {
        ofAllValues(measure, rows, Dimension.partsOf(dimensions), Dimension.membersOf(dimensions))
            .forEach(put);
      } else {
        sums(
                shares.value().sums(measure.function()),
                rows,
                Dimension.partsOf(dimensions),
                Dimension.membersOf(dimensions))
            .forEach(
                (members, sums) -> {
                  put.accept(members, sums.value(measure.function()));
                  shareCounts.put(members, sums.count());
                });
      }
    }
    boolean oneEach =
        kpi.definition() instanceof Measure only
            && !needsAllValues(only)
            && !new Shares(selection, only).areOfSteps();
    Map<List<String>, Long> instances = oneEach ? shareCounts : instances(kpi, interval, by);
    return totals.entrySet().stream()
        .map(
            group ->
                new Group(
                    group.getKey().subList(0, by.size()),
                    group.getValue().value(kpi).value(),
                    instances.getOrDefault(group.getKey(), 0L)))
        .sorted(Group.LARGEST_FIRST)
        .toList();
  }

  private static List<Dimension> dimensions(Shares shares, List<String> by) {
    return by.isEmpty()
        ? List.of(new Dimension(ONE_GROUP, FactRow::text))
        : by.stream().map(shares::dimension).toList();
  }

  /** An instance counts once in a group, however many shares of however many measures it has. */
  private Map<List<String>, Long> instances(Kpi kpi, Interval interval, List<String> by) {
    List<Shares> all =
        kpi.measures().stream().map(measure -> new Shares(selection, measure)).toList();
    if (all.stream().noneMatch(Shares::areOfSteps)) {
      Query behind =
          Query.any(all.stream().map(shares -> shares.ofInstance(interval, Map.of())).toList());
      return count(
          "count(*)",
          Query.of("facts WHERE ? AND ?", selection.condition(), behind),
          dimensions(all.get(0), by));
    }
    // Steps name their members as text and instances as values, so such measures are counted apart.
    Map<List<String>, Long> most = new HashMap<>();
    for (Shares shares : all) {
      count("count(DISTINCT key)", shares.rows(shares.countIn(interval)), dimensions(shares, by))
          .forEach((members, count) -> most.merge(members, count, Math::max));
    }
    return most;
  }

  private Map<List<String>, Long> count(String count, Query rows, List<Dimension> dimensions) {
    Query query =
        Query.of(
            "SELECT ?, " + count + " FROM ? GROUP BY ALL",
            Query.list(Dimension.partsOf(dimensions)),
            rows);
    return selection
        .facts()
        .merged(query, Dimension.membersOf(dimensions), FactRow::number, Long::sum);
  }

  /** Whether its value in an interval does not follow from those in the interval's hours. */
  private static boolean needsAllValues(Measure measure) {
    return measure.function() == Measure.Function.PERCENTILE
        || measure.function() == Measure.Function.DISTINCT;
  }

  private <K> Map<K, BigDecimal> ofAllValues(
      Measure measure, Query rows, List<Query> groups, FactRow.Reader<K> key) {
    Shares shares = new Shares(selection, measure);
    if (measure.function() == Measure.Function.PERCENTILE) {
      return Percentiles.of(
          selection.facts(), measure.percentile(), shares.value(), rows, groups, key);
    }
    Query value = Query.list(requireNonNull(shares.aggregated()).dimension().parts());
    Query query =
        Query.of(
            "SELECT ?, count(DISTINCT (?)) FROM ? GROUP BY ALL HAVING count(*) > 0",
            Query.list(groups),
            value,
            rows);
    return selection.facts().merged(query, key, FactRow::large, BigDecimal::add);
  }

  private Map<Instant, BigDecimal> stepsOfAllValues(
      Measure measure, Interval interval, CalendarUnit step) {
    Shares shares = new Shares(selection, measure);
    List<Instant> hours = hours(measure, interval).map(Map.Entry::getKey).toList();
    UnaryOperator<Instant> stepOf = stepOf(step);
    Query rows =
        Query.of(
            "(SELECT *, ? AS its_hour FROM ?) "
                + "JOIN (SELECT unnest(?) AS its_hour, unnest(?) AS step) USING (its_hour)",
            shares.hour(),
            shares.rows(shares.countIn(interval)),
            new Query.Numbers(hours.stream().map(Instant::getEpochSecond).toList()),
            new Query.Numbers(hours.stream().map(stepOf).map(Instant::getEpochSecond).toList()));
    return hours.isEmpty()
        ? Map.of()
        : ofAllValues(measure, rows, List.of(Query.of("step")), FactKpis::time);
  }

  private Map<Instant, Sums> inSteps(Measure measure, Interval interval, CalendarUnit step) {
    Map<Instant, Sums> steps = new HashMap<>();
    UnaryOperator<Instant> stepOf = stepOf(step);
    hours(measure, interval)
        .forEach(hour -> steps.merge(stepOf.apply(hour.getKey()), hour.getValue(), Sums::plus));
    // As in cells, a step in which as many were opened as closed holds nothing.
    steps
        .values()
        .removeIf(sums -> measure.function() == Measure.Function.OPEN && sums.count() == 0);
    return steps;
  }

  /** Hours come in order, so most lie in the same step as the one before. */
  private UnaryOperator<Instant> stepOf(CalendarUnit step) {
    ZoneId zone = selection.model().zone();
    AtomicReference<Interval> last =
        new AtomicReference<>(new Interval(Instant.EPOCH, Instant.EPOCH));
    return hour ->
        requireNonNull(
                last.updateAndGet(
                    known ->
                        known.contains(hour)
                            ? known
                            : new Interval(step.start(hour, zone), step.next(hour, zone))))
            .from();
  }

  /** One query gives all hours, and serves the value, the period before and the trend. */
  private Stream<Map.Entry<Instant, Sums>> hours(Measure measure, Interval interval) {
    Shares shares = new Shares(selection, measure);
    Query sums =
        shares.value().sums(needsAllValues(measure) ? Measure.Function.COUNT : measure.function());
    Stream<Map.Entry<Instant, Sums>> hours =
        sums(sums, shares.rows(Query.TRUE), List.of(shares.hour()), FactKpis::time)
            .entrySet()
            .stream();
    if (measure.function() == Measure.Function.OPEN) {
      Query closed = shares.rows(Query.of("? IS NOT NULL", shares.closingHour()));
      hours =
          Stream.concat(
              hours,
              Maps.transformValues(
                  sums(sums, closed, List.of(shares.closingHour()), FactKpis::time),
                  each -> Sums.of(BigDecimal.ONE.negate(), each.count()))
                  .entrySet()
                  .stream());
    }
    return hours.filter(hour -> interval.contains(hour.getKey()));
  }

  private <K> Map<K, Sums> sums(Query sums, Query rows, List<Query> groups, FactRow.Reader<K> key) {
    Query query =
        Query.of(
            "SELECT ?, ? FROM ? GROUP BY ALL HAVING count(*) > 0 ORDER BY 1",
            Query.list(groups),
            sums,
            rows);
    return selection.facts().merged(query, key, NumberSql::readSums, Sums::plus);
  }

  private static Instant time(FactRow row) throws SQLException {
    return Instant.ofEpochSecond(row.number());
  }
}
