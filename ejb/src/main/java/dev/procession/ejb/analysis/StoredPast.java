package dev.procession.ejb.analysis;

import com.google.common.base.Stopwatch;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.forecast.Past;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Reads a process's history for learning. It needs no facts and takes no lock, so it holds up no
 * event. Any thread may call it.
 */
@Dependent
class StoredPast {
  /** Of more instances, it lists about so many, by a hash of their IDs. */
  private static final int MOST_LISTED = 50_000;

  /** A model with many timers is slow to run again. Learning then makes do with fewer instances. */
  private static final Duration LONGEST_READING = Duration.ofSeconds(20);

  private final Database database;
  private final Timelines timelines;
  private final Clock clock;

  /** How much history there is. */
  record Size(long instances, long completed, long events) {
    /** So few events are learned in a moment, and each may be the one that makes enough. */
    private static final int FEW_EVENTS = 1000;

    /** By over a tenth, which is worth a reader's wait. */
    boolean differsMuchFrom(Size other) {
      double share = other.events < FEW_EVENTS ? 0 : 0.1;
      return Math.abs(instances - other.instances) > share * other.instances
          || Math.abs(completed - other.completed) > share * other.completed
          || Math.abs(events - other.events) > share * other.events;
    }
  }

  @Inject
  StoredPast(Database database, Timelines timelines, Clock clock) {
    this.database = database;
    this.timelines = timelines;
    this.clock = clock;
  }

  Size size(Generation generation) {
    return database.call(
        sql -> {
          StatusCounts counts = KpiQueries.statuses(sql, generation);
          return new Size(
              counts.instances(), counts.completed(), KpiQueries.events(sql, generation));
        });
  }

  Past of(Generation generation) {
    long stride = 1 + size(generation).instances() / MOST_LISTED;
    List<Past.Entry> instances =
        database.call(
            sql ->
                sql.list(
                    """
                    SELECT id, started, latest, events, ended IS NOT NULL FROM instance
                    WHERE generation_id = ? AND hashtext(id) % ? = 0 AND status <> 'parked' AND events > 0
                    """,
                    row ->
                        new Past.Entry(
                            row.getString(1),
                            Sql.time(row, 2),
                            Sql.time(row, 3),
                            row.getLong(4),
                            row.getBoolean(5)),
                    generation.id(),
                    stride));
    Instant now = clock.instant();
    Stopwatch reading = Stopwatch.createUnstarted();
    return Past.at(
        now,
        generation.model(),
        instances,
        KpiQueries.lacksEnd(database, generation, now),
        (ids, visitor) -> {
          if (reading.elapsed().compareTo(LONGEST_READING) < 0) {
            reading.start();
            timelines.each(generation, ids, other -> false, visitor);
            reading.stop();
          }
        });
  }
}
