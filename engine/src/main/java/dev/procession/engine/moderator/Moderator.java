package dev.procession.engine.moderator;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Groups items by key, and hands each group to a worker one batch at a time.
 *
 * <pre>
 *   offer ──► FILLING ── size, age or quiet ──► READY ── a lane is free ──► UNDER_WAY
 *               ▲                                                              │
 *               └── items are left (else the group is forgotten) ◄── the worker returns
 * </pre>
 *
 * <p>A group takes items in every state. A <em>round</em> is the work requests that one executor
 * task gets, so that the worker can commit them together. Only a few lanes of rounds run at once;
 * while all are busy groups go on filling, and so rounds and batches grow with the load. Ready
 * groups are served first come, first served, and one that has had its turn goes to the back.
 *
 * <p>Any thread may call any method. Nothing starts by the passing of time alone: the owner calls
 * {@link #dispatch} after offering, and again after the delay that it returns.
 */
public final class Moderator<K, I> {
  /** From {@link #dispatch}: no group is waiting for time to pass. */
  public static final Duration NEVER = Duration.ofDays(1);

  private final Lanes lanes;
  private final LongSupplier nanoClock;
  private final Executor executor;
  private final Consumer<List<WorkRequest<K, I>>> worker;
  private final Runnable onFreed;

  private final Map<K, Group> groups = new HashMap<>();
  private final Queue<Alarm<K>> alarms = new PriorityQueue<>(Comparator.comparingLong(Alarm::due));
  private final Queue<Group> ready = new ArrayDeque<>();
  private int busyLanes;

  /**
   * How much runs at once.
   *
   * @param count the most rounds under way at once
   * @param roundSize a round takes no more groups once it has this many items
   * @param roundGroups the most groups in one round
   */
  public record Lanes(int count, int roundSize, int roundGroups) {}

  private enum State {
    FILLING,
    READY,
    UNDER_WAY
  }

  private record WaitingItem<I>(I item, long since) {}

  /** A time at which to look at a group. The group may have moved on by then. */
  private record Alarm<K>(long due, K key) {}

  private final class Group {
    final K key;
    final Deque<WaitingItem<I>> items = new ArrayDeque<>(4);
    Readiness readiness;
    State state = State.FILLING;
    long lastOffer;

    /** How many of its oldest items are to leave without waiting for its {@link Readiness}. */
    int hurried;

    long alarm = Long.MAX_VALUE;

    Group(K key, Readiness readiness) {
      this.key = key;
      this.readiness = readiness;
    }

    long readyAt() {
      return hurried > 0 || items.size() >= readiness.size()
          ? Long.MIN_VALUE
          : Math.min(
              items.element().since() + readiness.age().toNanos(),
              lastOffer + readiness.quiet().toNanos());
    }
  }

  /**
   * Makes an idle moderator.
   *
   * @param executor must take every task
   * @param worker does a round; its groups are free again when it returns or throws
   * @param onFreed told after each round, since that calls for another {@link #dispatch}
   */
  public Moderator(
      Lanes lanes,
      LongSupplier nanoClock,
      Executor executor,
      Consumer<List<WorkRequest<K, I>>> worker,
      Runnable onFreed) {
    this.lanes = lanes;
    this.nanoClock = nanoClock;
    this.executor = executor;
    this.worker = worker;
    this.onFreed = onFreed;
  }

  /** Adds an item to its key's group. */
  public synchronized void offer(K key, I item, Readiness readiness) {
    long now = nanoClock.getAsLong();
    Group group = groups.computeIfAbsent(key, unused -> new Group(key, readiness));
    group.readiness = readiness;
    group.lastOffer = now;
    group.items.add(new WaitingItem<>(item, now));
    checkReadiness(group, now);
  }

  /**
   * Adds one item to each of many groups and makes them ready together, so that they share a round.
   * An existing group keeps its own readiness for later items.
   */
  public synchronized void offerToAll(Collection<K> keys, I item, Readiness otherwise) {
    for (K key : keys) {
      Group group = groups.get(key);
      offer(key, item, group == null ? otherwise : group.readiness);
      hurry(requireNonNull(groups.get(key)));
    }
  }

  /**
   * Makes all groups ready if none is ready or under way. An owner that can take no more items
   * calls this, since it would otherwise stand still until a group's own waiting time is over.
   */
  public synchronized void hurryIfIdle() {
    if (busyLanes == 0 && ready.isEmpty()) {
      groups.values().forEach(this::hurry);
    }
  }

  /**
   * Starts what is ready, as far as lanes are free. Returns how soon another group may be ready.
   */
  public synchronized Duration dispatch() {
    long now = nanoClock.getAsLong();
    while (!alarms.isEmpty() && alarms.element().due() <= now) {
      Alarm<K> alarm = alarms.remove();
      Group group = groups.get(alarm.key());
      if (group != null && group.alarm == alarm.due()) {
        group.alarm = Long.MAX_VALUE;
        checkReadiness(group, now);
      }
    }
    while (busyLanes < lanes.count() && !ready.isEmpty()) {
      // The free lanes share what is ready, so that groups which are ready together run together.
      start(takeRound(IntMath.divide(ready.size(), lanes.count() - busyLanes, RoundingMode.UP)));
    }
    return alarms.isEmpty() ? NEVER : Duration.ofNanos(alarms.element().due() - now);
  }

  /** How many groups have items or a work request under way. */
  public synchronized int groups() {
    return groups.size();
  }

  private void hurry(Group group) {
    group.hurried = group.items.size();
    checkReadiness(group, nanoClock.getAsLong());
  }

  private void checkReadiness(Group group, long now) {
    if (group.state != State.FILLING) {
      return;
    }
    long readyAt = group.readyAt();
    if (readyAt <= now) {
      group.state = State.READY;
      ready.add(group);
    } else if (readyAt < group.alarm) {
      group.alarm = readyAt;
      alarms.add(new Alarm<>(readyAt, group.key));
    }
  }

  private List<WorkRequest<K, I>> takeRound(int maxGroups) {
    List<WorkRequest<K, I>> round = new ArrayList<>();
    for (int taken = 0;
        taken < lanes.roundSize() && round.size() < Math.min(maxGroups, lanes.roundGroups()); ) {
      Group group = ready.remove();
      group.state = State.UNDER_WAY;
      List<I> batch = new ArrayList<>();
      while (batch.size() < group.readiness.size() && !group.items.isEmpty()) {
        batch.add(group.items.remove().item());
      }
      round.add(new WorkRequest<>(group.key, batch));
      group.hurried = Math.max(0, group.hurried - batch.size());
      taken += batch.size();
    }
    return round;
  }

  private void start(List<WorkRequest<K, I>> round) {
    busyLanes++;
    executor.execute(() -> run(round));
  }

  private void run(List<WorkRequest<K, I>> round) {
    try {
      worker.accept(round);
    } finally {
      free(round);
      onFreed.run();
    }
  }

  private synchronized void free(List<WorkRequest<K, I>> round) {
    busyLanes--;
    long now = nanoClock.getAsLong();
    for (WorkRequest<K, I> request : round) {
      Group group = requireNonNull(groups.get(request.key()));
      group.state = State.FILLING;
      if (group.items.isEmpty()) {
        groups.remove(group.key);
      } else {
        checkReadiness(group, now);
      }
    }
  }
}
