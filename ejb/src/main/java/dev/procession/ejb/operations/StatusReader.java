package dev.procession.ejb.operations;

import dev.procession.ejb.intake.RunningChains;
import dev.procession.ejb.monitor.ContextAgenda;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.SqlNodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.GroupCommit;
import dev.procession.ejb.work.Meters;
import dev.procession.ejb.work.Scheduler;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.OptionalLong;

/** Tells how the server stands. Any thread may call it. */
@Dependent
public class StatusReader {
  private static final String QUERY =
      """
      WITH shown AS (
        SELECT t.* FROM process p,
          LATERAL (SELECT name, count FROM tally
                   WHERE generation_id = p.shown AND kind IN (?, ?) OFFSET 0) t),
      overdue AS (
        SELECT due FROM instance WHERE due <= ? AND generation_id IN (SELECT shown FROM process)
        ORDER BY due LIMIT 10000)
      SELECT (SELECT coalesce(sum(events), 0) FROM pending) + (SELECT count(*) FROM overdue)
               + (SELECT coalesce(sum(inputs), 0) FROM %s) + (SELECT count(*) FROM merging)
               + (SELECT coalesce(sum(count), 0) FROM shown WHERE name = ?),
             (SELECT sum(count) FROM shown WHERE name = ?),
             (SELECT sum(count) FROM duplicate_count),
             (SELECT count(*) FROM rejected WHERE NOT settled),
             least(?, (SELECT min(sent) FROM pending), (SELECT min(due) FROM overdue),
                   (SELECT min(stale) FROM instance
                    WHERE stale IS NOT NULL AND generation_id NOT IN (
                      SELECT id FROM generation WHERE retired IS NOT NULL AND NOT swept)))
      """
          .formatted(ContextAgenda.QUEUED);

  private final Database database;
  private final RunningChains chains;
  private final Scheduler scheduler;
  private final GroupCommit commits;
  private final Clock clock;
  private final Meters meters;

  @Inject
  StatusReader(
      Database database,
      RunningChains chains,
      Scheduler scheduler,
      GroupCommit commits,
      Clock clock,
      Meters meters) {
    this.database = database;
    this.chains = chains;
    this.scheduler = scheduler;
    this.commits = commits;
    this.clock = clock;
    this.meters = meters;
  }

  /** Whether events are taken: both the broker and the database answer. */
  public boolean ready() {
    try {
      return chains.queued().isPresent() && database.call(sql -> sql.number("SELECT 1")) == 1;
    } catch (UnavailableException e) {
      return false;
    }
  }

  public Status read() {
    // The broker is asked first, so that an event on its way to the log is counted at least once.
    OptionalLong queued = chains.queued();
    Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
    return database
        .call(
            sql ->
                sql.first(
                    QUERY,
                    row ->
                        new Status(
                            queued.isPresent() ? queued.getAsLong() : null,
                            row.getLong(1),
                            row.getLong(2),
                            row.getLong(3),
                            row.getLong(4),
                            commits.computedAgain(),
                            Sql.time(row, 5),
                            now,
                            new SqlNodes(sql).all(),
                            scheduler.lanes(),
                            meters.lastMinute()),
                    AggregateChanges.INSTANCES,
                    AggregateChanges.WAITING.kind(),
                    now,
                    AggregateChanges.WAITING.name(),
                    Instance.Status.PARKED.label(),
                    now))
        .orElseThrow();
  }
}
