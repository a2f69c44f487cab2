package dev.procession.ejb.work;

import static java.util.Comparator.comparing;

import com.google.common.collect.Comparators;
import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.monitor.ContextClock;
import dev.procession.ejb.monitor.ContextCommit;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.node.Retry;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.SortKey;
import dev.procession.engine.model.Model;
import dev.procession.engine.moderator.Moderator;
import dev.procession.engine.moderator.Readiness;
import dev.procession.engine.moderator.Standoff;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * The moderator in the container: it takes stored work, and has it done on the managed executor.
 * Each offer gives a future of whether all of it was committed. Any thread may call it.
 */
@Singleton
public class Scheduler {
  /**
   * Two lanes let one compute while the other waits for the database. A round holds all its
   * instances in memory, and with many more the collector spends its time copying them.
   */
  private static final Moderator.Lanes LANES =
      new Moderator.Lanes(
          Math.max(2, Math.min(6, Runtime.getRuntime().availableProcessors() / 2)), 10_000, 2000);

  private static final Readiness AT_ONCE = new Readiness(200, Duration.ZERO, Duration.ZERO);
  private static final int EARLY_RELEASE = 5000;
  private static final Duration STOP_TIME = Duration.ofSeconds(10);

  private final MemoryBudget memory = new MemoryBudget();
  private final Loop dispatcher = new Loop("dispatch", this::dispatch);
  private final Worker worker;
  private final Moderator<GroupKey, WorkItem> moderator;
  private final Standoff<GroupKey, Held> standoff;
  private final Clock clock;

  /** A logged event, with its instance and the model that says how to hold and batch it. */
  public record Stored(InstanceKey key, LoggedEvent event, Model model) {}

  private record Held(WorkItem.Apply apply, Readiness readiness) {}

  @Inject
  Scheduler(
      GroupCommit commits,
      ContextCommit contexts,
      Watermark watermark,
      Meters meters,
      Executor executor,
      Clock clock) {
    this.clock = clock;
    worker = new Worker(commits, contexts, memory, watermark, meters, clock);
    moderator =
        new Moderator<>(
            LANES,
            clock::nanos,
            round -> execute(executor, round),
            worker::run,
            dispatcher::wakeUp);
    standoff =
        new Standoff<>(
            clock::nanos, (key, held) -> moderator.offer(key, held.apply(), held.readiness()));
  }

  public void start(ThreadFactory threads) {
    dispatcher.start(threads);
  }

  /** Applies what it holds, if that takes only moments. The rest stays pending. */
  public void stop() {
    standoff.releaseEarly(Integer.MAX_VALUE);
    Retry.upTo(STOP_TIME)
        .until(
            () -> {
              moderator.hurryIfIdle();
              dispatcher.wakeUp();
              return moderator.groups() == 0;
            });
    worker.stop();
    dispatcher.stop();
  }

  /** Returns whether there is space for more events, after waiting for it as long as given. */
  public boolean awaitMemory(Duration timeout) {
    if (memory.isFull()) {
      // Standoffs and batches only save work, so they end early to free memory.
      standoff.releaseEarly(EARLY_RELEASE);
      moderator.hurryIfIdle();
      dispatcher.wakeUp();
    }
    return memory.await(timeout);
  }

  /** The rounds under way. */
  public List<Lane> lanes() {
    return worker.lanes();
  }

  CompletableFuture<Boolean> apply(List<Stored> events, Instant sent) {
    Completion completion = new Completion(events.size(), sent);
    for (Stored stored : events) {
      WorkItem.Apply apply = new WorkItem.Apply(stored.event(), completion);
      memory.take(stored.event().weight());
      Model model = stored.model();
      Readiness readiness = new Readiness(model.batchSize(), model.batchAge(), model.batchQuiet());
      if (model.standoff().isZero()) {
        moderator.offer(new GroupKey.OfInstance(stored.key()), apply, readiness);
      } else {
        standoff.hold(
            new GroupKey.OfInstance(stored.key()),
            new Held(apply, readiness),
            model.standoff(),
            comparing(held -> held.apply().event(), SortKey.eventOrder(model.order())));
      }
    }
    dispatcher.wakeUp();
    return completion.done();
  }

  CompletableFuture<Boolean> recompute(Collection<InstanceKey> keys) {
    return offer(keys, WorkItem.Recompute::new);
  }

  CompletableFuture<Boolean> refresh(Collection<InstanceKey> keys) {
    return offer(keys, WorkItem.Refresh::new);
  }

  /** Has contexts take their inputs, and tells of each when that is over. */
  @SuppressWarnings("FutureReturnValueIgnored") // It never completes with an exception.
  void wake(Collection<Long> contexts, ContextClock time, LongConsumer whenOver) {
    for (long id : contexts) {
      Completion completion = new Completion(1, time.tick());
      completion.done().thenRun(() -> whenOver.accept(id));
      moderator.offer(
          new GroupKey.OfContext(id), new WorkItem.RunContext(time, completion), AT_ONCE);
    }
    dispatcher.wakeUp();
  }

  private CompletableFuture<Boolean> offer(
      Collection<InstanceKey> keys, Function<Completion, WorkItem> kind) {
    Completion completion = new Completion(keys.size(), clock.instant());
    WorkItem item = kind.apply(completion);
    moderator.offerToAll(
        keys.stream().<GroupKey>map(GroupKey.OfInstance::new).toList(), item, AT_ONCE);
    dispatcher.wakeUp();
    return completion.done();
  }

  /** Starts the rounds that are ready, and returns how long to rest. */
  Duration dispatch() {
    return Comparators.min(standoff.release(), moderator.dispatch());
  }

  /**
   * The container takes no work once it begins to stop, which is just when the last must be done.
   */
  private static void execute(Executor executor, Runnable round) {
    try {
      executor.execute(round);
    } catch (RejectedExecutionException suspended) {
      new Thread(round, "procession-drain").start();
    }
  }
}
