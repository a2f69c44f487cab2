package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance.Status;
import dev.procession.engine.kpi.Aggregate;
import dev.procession.engine.kpi.CellKpis;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.KpiSource;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.model.filter.Filter;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Reads KPIs and summaries: from cells and tallies where those have the answer, which costs the
 * same at any size, and otherwise from the facts. Any thread may call it.
 */
@Dependent
public class KpiQueries {
  /** For so long, a process may just not have ended its first instance yet. */
  private static final Period YOUTH = Period.parse("last 7 days");

  private final Database database;
  private final Analyses analyses;
  private final Clock clock;

  @Inject
  KpiQueries(Database database, Analyses analyses, Clock clock) {
    this.analyses = analyses;
    this.database = database;
    this.clock = clock;
  }

  /** Reads some KPIs of all instances, as they stand at one moment. */
  public <T> T read(
      Generation generation,
      Collection<Kpi> kpis,
      Facts.Wait wait,
      Function<KpiReader, T> reading) {
    return kpis.stream().allMatch(Kpi::hasCells)
        ? fromCells(generation, (summary, reader) -> reading.apply(reader))
        : analyses.read(
            generation,
            Filter.NONE,
            wait,
            analysis -> read(generation, analysis, (summary, reader) -> reading.apply(reader)));
  }

  /**
   * Reads the summary of all instances, and any KPIs that have cells, as they stand at one moment.
   */
  public <T> T fromCells(
      Generation generation, BiFunction<Supplier<Summary>, KpiReader, T> reading) {
    return database.snapshot(
        sql ->
            reading.apply(
                () -> summary(sql, generation), reader(generation, cells(sql, generation))));
  }

  /** Reads the summary and any KPIs of the instances that an analysis is about. */
  public <T> T read(
      Generation generation,
      Analysis analysis,
      BiFunction<Supplier<Summary>, KpiReader, T> reading) {
    if (!analysis.filter().atAnyTime().isEmpty()) {
      return reading.apply(analysis::summary, reader(generation, analysis.kpis()));
    }
    return database.snapshot(
        sql ->
            reading.apply(
                analysis.filter().isEmpty() ? () -> summary(sql, generation) : analysis::summary,
                reader(generation, new MixedKpis(cells(sql, generation), analysis.kpis()))));
  }

  public Summary summary(Generation generation) {
    return database.snapshot(sql -> summary(sql, generation));
  }

  private Summary summary(Sql sql, Generation generation) {
    StatusCounts counts = statuses(sql, generation);
    Aggregate span = cells(sql, generation).aggregate(AggregateChanges.SPAN, Interval.ALL);
    Estimate median = span.percentile(50);
    return new Summary(
        counts.instances(),
        counts.running(),
        counts.parked(),
        tallies(sql, generation, AggregateChanges.APPLIED.kind())
            .getOrDefault(AggregateChanges.APPLIED.name(), 0L),
        distinct(sql, generation, MapKind.ACTIVITY),
        distinct(sql, generation, MapKind.VARIANT),
        new Summary.Span(
            span.sums().value(Measure.Function.AVG),
            median.value(),
            span.min(),
            span.max(),
            median.approximate()));
  }

  /** Takes less time than the summary. */
  public StatusCounts statuses(Generation generation) {
    return database.call(sql -> statuses(sql, generation));
  }

  /**
   * Whether "running" says nothing of the process's instances: its model has no end, no event has
   * ended one, and some began over a week ago.
   */
  public boolean lacksEnd(Generation generation) {
    return lacksEnd(database, generation, clock.instant());
  }

  static boolean lacksEnd(Database database, Generation generation, Instant now) {
    if (generation.model().hasEnd()) {
      return false;
    }
    Interval young = YOUTH.interval(now, generation.model().zone());
    Interval old = new Interval(Interval.ALL.from(), young.from());
    return database.call(
        sql ->
            !statuses(sql, generation).anyEnded()
                && new KpiReader(cells(sql, generation), generation.model().zone(), now)
                        .count(AggregateChanges.SPAN, old)
                    > 0);
  }

  static long events(Sql sql, Generation generation) {
    return sql.number(
        "SELECT sum(count) FROM tally WHERE generation_id = ? AND kind = ?",
        generation.id(),
        MapKind.ACTIVITY.kind());
  }

  static StatusCounts statuses(Sql sql, Generation generation) {
    Map<String, Long> counts = tallies(sql, generation, AggregateChanges.INSTANCES);
    ToLongFunction<Status> count = status -> counts.getOrDefault(status.label(), 0L);
    return new StatusCounts(
        count.applyAsLong(Status.RUNNING),
        count.applyAsLong(Status.COMPLETED),
        count.applyAsLong(Status.PARKED));
  }

  private static Map<String, Long> tallies(Sql sql, Generation generation, String kind) {
    Map<String, Long> counts = new HashMap<>();
    sql.each(
        "SELECT name, count FROM tally WHERE generation_id = ? AND kind = ?",
        row -> counts.put(row.getString(1), row.getLong(2)),
        generation.id(),
        kind);
    return counts;
  }

  private static long distinct(Sql sql, Generation generation, MapKind kind) {
    return sql.number(
        "SELECT count(*) FROM tally WHERE generation_id = ? AND kind = ?",
        generation.id(),
        kind.kind());
  }

  private static CellKpis cells(Sql sql, Generation generation) {
    return new CellKpis(new SqlCells(sql, generation.id()), generation.model().zone());
  }

  private KpiReader reader(Generation generation, KpiSource source) {
    return new KpiReader(source, generation.model().zone(), clock.instant());
  }
}
