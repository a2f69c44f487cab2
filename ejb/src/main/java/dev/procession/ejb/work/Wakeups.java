package dev.procession.ejb.work;

import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Hands the moderator the instances whose time has come, found through an index. For one loop. */
@Dependent
public class Wakeups {
  private static final Duration REST = Duration.ofMillis(100);
  private static final int PAGE = 2000;

  private final Database database;
  private final Scheduler scheduler;
  private final Watermark watermark;
  private final Nodes nodes;
  private final Clock clock;

  @Inject
  Wakeups(Database database, Scheduler scheduler, Watermark watermark, Nodes nodes, Clock clock) {
    this.database = database;
    this.scheduler = scheduler;
    this.watermark = watermark;
    this.nodes = nodes;
    this.clock = clock;
  }

  /** Moves the watermark, has one page looked at if this node leads, and says how long to rest. */
  public Duration step() {
    List<InstanceKey> due = database.call(this::due);
    boolean committed = scheduler.refresh(due).join();
    return committed && !due.isEmpty() ? Duration.ZERO : REST;
  }

  private List<InstanceKey> due(Sql sql) {
    Instant reached = watermark.advance(sql);
    if (!nodes.leads()) {
      return List.of();
    }
    return sql.list(
        """
        WITH retired AS (SELECT id FROM generation WHERE retired IS NOT NULL AND NOT swept)
        SELECT DISTINCT g.process_id, i.id FROM generation g JOIN (
          (SELECT generation_id, id FROM instance
           WHERE wake <= ? AND generation_id NOT IN (TABLE retired) ORDER BY wake LIMIT ?)
          UNION ALL
          (SELECT generation_id, id FROM instance
           WHERE due <= ? AND generation_id NOT IN (TABLE retired) ORDER BY due LIMIT ?)
        ) i ON g.id = i.generation_id
        """,
        row -> new InstanceKey(row.getInt(1), row.getString(2)),
        clock.instant(),
        PAGE,
        reached,
        PAGE);
  }
}
