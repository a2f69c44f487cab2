package dev.procession.ejb.monitor;

import static dev.procession.engine.monitor.Context.MOST_FOR_A_MONITOR;

import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.Micros;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Deletes the monitors that live in more contexts than they may. For one thread. */
@Dependent
public class ContextLimit {
  private static final Duration COUNT_EVERY = Duration.ofSeconds(5);

  private final Database database;
  private final Programs programs;
  private final Clock clock;
  private long counted;

  @Inject
  ContextLimit(Database database, Programs programs, Clock clock) {
    this.database = database;
    this.programs = programs;
    this.clock = clock;
    counted = clock.nanos();
  }

  /** Counts, unless it has just done so. A deletion is queued with the given time. */
  public void check(Instant time) {
    if (clock.hasPassed(COUNT_EVERY, counted)) {
      database.call(sql -> delete(sql, time)).log();
      counted = clock.nanos();
    }
  }

  private MonitorReports delete(Sql sql, Instant time) {
    List<String> keys =
        sql.list(
            """
            UPDATE monitor SET ended = true WHERE NOT ended AND key IN (
              SELECT key FROM context, jsonb_object_keys(instance_counts) AS key
              WHERE EXISTS (SELECT FROM context OFFSET ?) GROUP BY key HAVING count(*) > ?)
            RETURNING key
            """,
            row -> row.getString(1),
            MOST_FOR_A_MONITOR,
            MOST_FOR_A_MONITOR);
    MonitorReports reports = new MonitorReports();
    InputRouter router = new InputRouter(sql);
    for (String key : keys) {
      reports.add(programs.library(sql).inTooManyContexts(key, MOST_FOR_A_MONITOR));
      router.deliver(ContextValue.MAIN, Micros.of(time), new Input.Delete(key));
    }
    router.flush();
    reports.store(sql);
    return reports;
  }
}
