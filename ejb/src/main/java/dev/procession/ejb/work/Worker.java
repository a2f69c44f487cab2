package dev.procession.ejb.work;

import static java.lang.System.Logger.Level.ERROR;

import com.google.common.collect.Comparators;
import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.monitor.ContextClock;
import dev.procession.ejb.monitor.ContextCommit;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Retry;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.Work;
import dev.procession.engine.moderator.WorkRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Does the moderator's rounds on the threads of a managed executor, and waits out outages. */
final class Worker {
  private static final System.Logger LOG = System.getLogger(Worker.class.getName());

  private final GroupCommit commits;
  private final ContextCommit contexts;
  private final MemoryBudget memory;
  private final Watermark watermark;
  private final Meters meters;
  private final Clock clock;
  private final Map<Thread, Lane> lanes = new ConcurrentHashMap<>();

  private volatile boolean stopping;

  Worker(
      GroupCommit commits,
      ContextCommit contexts,
      MemoryBudget memory,
      Watermark watermark,
      Meters meters,
      Clock clock) {
    this.clock = clock;
    this.commits = commits;
    this.contexts = contexts;
    this.memory = memory;
    this.watermark = watermark;
    this.meters = meters;
  }

  void run(List<WorkRequest<GroupKey, WorkItem>> round) {
    Thread thread = Thread.currentThread();
    int items = round.stream().mapToInt(request -> request.items().size()).sum();
    lanes.put(thread, new Lane(thread.getName(), clock.instant(), round.size(), items));
    try {
      Map<Integer, List<WorkRequest<InstanceKey, WorkItem>>> byProcess = new LinkedHashMap<>();
      List<WorkRequest<Long, WorkItem>> ofContexts = new ArrayList<>();
      for (WorkRequest<GroupKey, WorkItem> request : round) {
        if (request.key() instanceof GroupKey.OfInstance instance) {
          byProcess
              .computeIfAbsent(instance.key().processId(), id -> new ArrayList<>())
              .add(new WorkRequest<>(instance.key(), request.items()));
        } else if (request.key() instanceof GroupKey.OfContext context) {
          ofContexts.add(new WorkRequest<>(context.id(), request.items()));
        }
      }
      byProcess.forEach(this::run);
      if (!ofContexts.isEmpty()) {
        wake(ofContexts);
      }
    } finally {
      lanes.remove(thread);
    }
  }

  List<Lane> lanes() {
    return List.copyOf(lanes.values());
  }

  /** From now on, work is given up where it would wait. It stays pending. */
  void stop() {
    stopping = true;
  }

  private void run(int processId, List<WorkRequest<InstanceKey, WorkItem>> requests) {
    List<Work> works = requests.stream().map(Worker::work).toList();
    long begun = clock.nanos();
    Optional<Set<String>> failed =
        retry(() -> commits.commit(processId, works, watermark.applied()));

    failed.ifPresent(instances -> meters.committed(works, instances, begun));
    long weight = 0;
    for (WorkRequest<InstanceKey, WorkItem> request : requests) {
      boolean committed = failed.isPresent() && !failed.get().contains(request.key().instance());
      for (WorkItem item : request.items()) {
        weight += item instanceof WorkItem.Apply apply ? apply.event().weight() : 0;
        item.completion().settle(committed);
      }
    }
    memory.give(weight);
  }

  private void wake(List<WorkRequest<Long, WorkItem>> requests) {
    List<Long> ids = requests.stream().map(WorkRequest::key).toList();
    // All contexts of the round go by the newest request's clock.
    ContextClock latest =
        ((WorkItem.RunContext) requests.get(requests.size() - 1).items().get(0)).clock();
    boolean committed =
        retry(
                () -> {
                  contexts.commit(ids, latest);
                  return true;
                })
            .isPresent();
    requests.forEach(
        request -> request.items().forEach(item -> item.completion().settle(committed)));
  }

  /** Tries a commit until the database is there. Gives nothing where the work stays pending. */
  private <T> Optional<T> retry(Supplier<T> commit) {
    if (stopping) {
      return Optional.empty();
    }
    try {
      return Optional.of(Retry.unless(() -> stopping).duringOutage("A round", commit));
    } catch (UnavailableException stopped) {
      return Optional.empty();
    } catch (RuntimeException | VirtualMachineError e) {
      LOG.log(ERROR, "A round failed; its events stay pending", e);
      return Optional.empty();
    }
  }

  private static Work work(WorkRequest<InstanceKey, WorkItem> request) {
    List<LoggedEvent> events = new ArrayList<>(request.items().size());
    boolean recompute = false;
    Instant sent = Instant.MAX;
    for (WorkItem item : request.items()) {
      if (item instanceof WorkItem.Apply apply) {
        events.add(apply.event());
      }
      sent = Comparators.min(sent, item.completion().sent());
      recompute |= item instanceof WorkItem.Recompute;
    }
    return new Work(request.key().instance(), events, recompute, sent);
  }
}
