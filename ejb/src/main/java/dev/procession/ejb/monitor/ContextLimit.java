package dev.procession.ejb.monitor;

import static dev.procession.engine.monitor.Context.MOST_FOR_A_MONITOR;

import dev.procession.ejb.catalog.Programs;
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
  private long counted = System.nanoTime();

  @Inject
  ContextLimit(Database database, Programs programs) {
    this.database = database;
    this.programs = programs;
  }

  /** Counts, unless it has just done so. A deletion is queued with the given time. */
  public void check(Instant time) {
    if (System.nanoTime() - counted > COUNT_EVERY.toNanos()) {
      database.call(sql -> delete(sql, time)).log();
      counted = System.nanoTime();
    }
  }

  private MonitorReports delete(Sql sql, Instant time) {
    List<String> keys =
        sql.list(
            """
            UPDATE monitor SET ended = true WHERE NOT ended AND key IN (
              SELECT key FROM context, jsonb_object_keys(census) AS key
              WHERE EXISTS (SELECT FROM context OFFSET ?) GROUP BY key HAVING count(*) > ?)
            RETURNING key
            """,
            row -> row.getString(1),
            MOST_FOR_A_MONITOR,
            MOST_FOR_A_MONITOR);
    MonitorReports reports = new MonitorReports();
    InputRouter post = new InputRouter(sql);
    for (String key : keys) {
      reports.add(programs.library(sql).inTooManyContexts(key, MOST_FOR_A_MONITOR));
      post.deliver(ContextValue.MAIN, Micros.of(time), new Input.Delete(key));
    }
    post.flush();
    reports.store(sql);
    return reports;
  }
}
