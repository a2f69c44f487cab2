package dev.procession.ejb.work;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.log.PendingRows;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.work.Scheduler.Stored;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.Model;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes up work that a node stored and did not apply before it died. For one loop. */
@Dependent
public class Recovery {
  private static final Duration REST = Duration.ofMillis(500);

  private final Database database;
  private final Catalog catalog;
  private final Scheduler scheduler;
  private final Leases leases;

  @Inject
  Recovery(Database database, Catalog catalog, Scheduler scheduler, Leases leases) {
    this.database = database;
    this.catalog = catalog;
    this.scheduler = scheduler;
    this.leases = leases;
  }

  /** Takes up one pending row, and returns how long to rest. */
  public Duration step() {
    if (!scheduler.awaitMemory(REST)) {
      return Duration.ZERO;
    }
    Optional<PendingRows.Row> claimed =
        database.call(sql -> new PendingRows(sql).claim(leases.held()));
    if (claimed.isEmpty()) {
      return REST;
    }
    PendingRows.Row row = claimed.get();
    if (row.recompute()) {
      leases.recompute(row.id(), keys(row));
    } else {
      leases.apply(row.id(), database.call(sql -> events(sql, row)), row.sent());
    }
    return Duration.ZERO;
  }

  private static List<InstanceKey> keys(PendingRows.Row row) {
    List<InstanceKey> keys = new ArrayList<>();
    row.instances()
        .forEach((process, ids) -> ids.forEach(id -> keys.add(new InstanceKey(process, id))));
    return keys;
  }

  private List<Stored> events(Sql sql, PendingRows.Row row) {
    List<Stored> events = new ArrayList<>();
    for (var instances : row.instances().entrySet()) {
      int process = instances.getKey();
      Optional<Model> unlessDeleted = catalog.find(sql, process).map(ProcessState::newestModel);
      if (unlessDeleted.isPresent()) {
        Consumer<LoggedEvent> add =
            event -> {
              InstanceKey key = new InstanceKey(process, EventLog.instanceOf(event));
              events.add(new Stored(key, event, unlessDeleted.get()));
            };
        new EventLog(sql).read(process, instances.getValue(), row.first(), row.last(), add);
      }
    }
    return events;
  }
}
