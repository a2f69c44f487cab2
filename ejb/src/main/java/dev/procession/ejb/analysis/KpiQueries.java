package dev.procession.ejb.analysis;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance.Status;
import dev.procession.engine.kpi.Aggregate;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.map.MapKind;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads KPIs and summaries from aggregates, never from instances. Any thread may call it. */
@Dependent
public class KpiQueries {
  private final Database database;
  private final Clock clock;

  @Inject
  KpiQueries(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * Reads a KPI, by a dimension and in steps where these are given.
   *
   * @throws IllegalArgumentException for a dimension that it does not have, or too long a series
   */
  public Reading read(
      Generation generation,
      Kpi kpi,
      Interval interval,
      @Nullable String by,
      @Nullable CalendarUnit step) {
    return database.snapshot(
        sql ->
            step == null
                ? reader(sql, generation).read(kpi, interval, by, null)
                : reader(sql, generation).readFitting(kpi, interval, by, step));
  }

  /** Reads a summary and any number of KPIs, all as they stand at one moment. */
  public <T> T atOneMoment(Generation generation, BiFunction<Summary, KpiReader, T> reading) {
    return database.snapshot(
        sql -> reading.apply(summary(sql, generation), reader(sql, generation)));
  }

  public Summary summary(Generation generation) {
    return database.snapshot(sql -> summary(sql, generation));
  }

  private Summary summary(Sql sql, Generation generation) {
    Map<String, Long> counts = new HashMap<>();
    sql.each(
        "SELECT name, count FROM tally WHERE generation_id = ? AND kind IN (?, ?)",
        row -> counts.put(row.getString(1), row.getLong(2)),
        generation.id(),
        AggregateChanges.INSTANCES,
        AggregateChanges.APPLIED.kind());
    long running = counts.getOrDefault(Status.RUNNING.label(), 0L);
    long parked = counts.getOrDefault(Status.PARKED.label(), 0L);
    Aggregate span = reader(sql, generation).aggregate(AggregateChanges.SPAN, Interval.ALL);
    Estimate median = span.percentile(50);
    return new Summary(
        running + parked + counts.getOrDefault(Status.COMPLETED.label(), 0L),
        running,
        parked,
        counts.getOrDefault(AggregateChanges.APPLIED.name(), 0L),
        distinct(sql, generation, MapKind.ACTIVITY),
        distinct(sql, generation, MapKind.VARIANT),
        new Summary.Span(
            span.average(), median.value(), span.min(), span.max(), median.approximate()));
  }

  private static long distinct(Sql sql, Generation generation, MapKind kind) {
    return sql.number(
        "SELECT count(*) FROM tally WHERE generation_id = ? AND kind = ?",
        generation.id(),
        kind.kind());
  }

  private KpiReader reader(Sql sql, Generation generation) {
    return new KpiReader(
        new SqlCells(sql, generation.id()), generation.model().zone(), clock.instant());
  }
}
