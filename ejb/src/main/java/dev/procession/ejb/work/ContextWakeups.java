package dev.procession.ejb.work;

import com.google.common.collect.Comparators;
import dev.procession.ejb.monitor.ContextAgenda;
import dev.procession.ejb.monitor.ContextClock;
import dev.procession.ejb.monitor.ContextLimit;
import dev.procession.ejb.monitor.NodeMerge;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Hands the moderator the contexts that have a queue or a due timer. Any thread may call it. */
@Singleton
public class ContextWakeups {
  private static final Duration REST = Duration.ofMillis(100);
  private static final int MOST_OFFERED = 8000;

  private final Database database;
  private final Scheduler scheduler;
  private final Watermark watermark;
  private final ContextLimit limit;
  private final Nodes nodes;

  private final ContextAgenda agenda;
  private final Loop loop = new Loop("contexts", this::step);
  private final Set<Long> offered = ConcurrentHashMap.newKeySet();
  private ContextClock clock = ContextClock.STOPPED;

  @Inject
  ContextWakeups(
      Database database,
      Scheduler scheduler,
      Watermark watermark,
      ContextLimit limit,
      Nodes nodes,
      Clock clock) {
    agenda = new ContextAgenda(clock);
    this.nodes = nodes;
    this.database = database;
    this.scheduler = scheduler;
    this.watermark = watermark;
    this.limit = limit;
  }

  public Loop loop() {
    return loop;
  }

  /**
   * To be called after a commit that has queued inputs, so that they do not wait for the next poll.
   */
  public void wakeUp() {
    loop.wakeUp();
  }

  private Duration step() {
    if (!nodes.leads()) {
      return REST;
    }
    limit.check(clock.tick());
    if (offered.size() < MOST_OFFERED) {
      Set<Long> ids = database.call(this::find);
      ids.removeIf(id -> !offered.add(id));
      scheduler.wake(
          ids,
          clock,
          id -> {
            offered.remove(id);
            wakeUp();
          });
    }
    return REST;
  }

  private Set<Long> find(Sql sql) {
    if (nodes.hasOtherNodes() && !nodes.holdLead(sql)) {
      return new HashSet<>();
    }
    Instant applied = watermark.applied();
    Instant merged = new NodeMerge(sql).release(watermark.stored());
    clock = agenda.contextClock(sql, Comparators.min(applied, merged));
    return agenda.next(sql, clock.tick());
  }
}
