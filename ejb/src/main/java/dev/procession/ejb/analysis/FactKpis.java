package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Maps;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.LocalHours;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Dimension;
import dev.procession.ejb.analysis.query.Percentiles;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.Shares;
import dev.procession.ejb.analysis.query.SumsSql;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiSource;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.kpi.Totals;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Computes KPIs from the facts of some instances, exactly. For one thread. */
public final class FactKpis implements KpiSource, Breakdowns {
  private static final List<Query> ONE_GROUP = List.of(Query.of("0::BIGINT"));

  private final Selection selection;
  private final SharesInTime inTime;

  /** The totals that breakdowns have given on the way. */
  private final Map<List<Object>, Sums> known = new HashMap<>();

  public FactKpis(Selection selection) {
    this.selection = selection;
    inTime = new SharesInTime(selection);
  }

  /** Says which KPIs will be read, so that they can share queries. */
  public void expect(Collection<Kpi> kpis) {
    inTime.expect(kpis.stream().flatMap(kpi -> kpi.measures().stream()).toList());
  }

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
        Sums sums =
            requireNonNullElseGet(
                known.get(List.of(measure, interval)),
                () -> sum(inTime.parts(measure, interval, false).values()));
        totals.put(measure, Estimate.exact(sums.value(measure.function())));
      }
    }
    return totals;
  }

  private static Sums sum(Collection<Sums> parts) {
    return parts.stream().reduce(Sums.NONE, Sums::plus);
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
        inTime
            .steps(measure, interval, step)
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
            inTime
                .steps(measure, interval, step)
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
        Map<List<String>, Sums> groups =
            sums(new SumsSql(shares.value(), measure.function()), rows, dimensions);
        groups.forEach(
            (members, sums) -> {
              put.accept(members, sums.value(measure.function()));
              shareCounts.put(members, sums.count());
            });
        if (measure.function() != Measure.Function.OPEN) {
          known.put(List.of(measure, interval), sum(groups.values()));
        }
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

  private Map<List<String>, Sums> sums(SumsSql sums, Query rows, List<Dimension> dimensions) {
    Query query =
        Query.of(
            "SELECT ?, ? FROM ? GROUP BY ALL HAVING count(*) > 0",
            Query.list(Dimension.partsOf(dimensions)),
            sums.columns(),
            rows);
    return selection.facts().merged(query, Dimension.membersOf(dimensions), sums::read, Sums::plus);
  }

  /** Whether its value in an interval does not follow from those in the interval's parts. */
  private static boolean needsAllValues(Measure measure) {
    return measure.function() == Measure.Function.PERCENTILE
        || measure.function() == Measure.Function.DISTINCT;
  }

  private <K> Map<K, BigDecimal> ofAllValues(
      Measure measure, Query rows, List<Query> groups, FactRow.Reader<K> key) {
    Shares shares = new Shares(selection, measure);
    if (measure.function() == Measure.Function.PERCENTILE) {
      return Maps.transformValues(
          Percentiles.of(
              selection.facts(), measure.percentile(), shares.value(), rows, groups, key),
          Percentiles.Found::value);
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
    LocalHours hours = selection.hours();
    Query rows = shares.rows(shares.countIn(interval));
    FactRow.Reader<Instant> start = row -> hours.start(row.number());
    if (step == CalendarUnit.HOUR || step == CalendarUnit.DAY) {
      return ofAllValues(
          measure,
          rows,
          List.of(step == CalendarUnit.HOUR ? shares.hour() : LocalHours.dayOf(shares.hour())),
          start);
    }
    List<Instant> days =
        inTime.steps(measure, interval, CalendarUnit.DAY).keySet().stream().sorted().toList();
    Query inSteps =
        Query.of(
            """
            (SELECT *, ? AS its_day FROM ?)
            JOIN (SELECT unnest(?) AS its_day, unnest(?) AS step) USING (its_day)
            """,
            LocalHours.dayOf(shares.hour()),
            rows,
            new Query.Numbers(days.stream().map(hours::bound).toList()),
            new Query.Numbers(
                days.stream().map(day -> hours.bound(step.start(day, hours.zone()))).toList()));
    return days.isEmpty()
        ? Map.of()
        : ofAllValues(measure, inSteps, List.of(Query.of("step")), start);
  }
}
