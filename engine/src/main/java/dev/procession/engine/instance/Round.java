package dev.procession.engine.instance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.instance.InstanceStore.Row;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.monitor.Effect;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Many work requests against one generation, with few calls to the store: read the instances, run
 * the logic, write the instances that no other writer has changed meanwhile, and last their
 * aggregates. For one thread and one transaction.
 */
public final class Round {
  private static final int MOST_LINES = 10_000;

  /** A computed instance holds a little for each of its events until it is written. */
  private static final int MOST_EVENTS_FROM_LOG = 100_000;

  private final Model model;
  private final InstanceStore store;
  private final RoundClocks clocks;
  private final AggregateChanges aggregates;
  private final Map<String, List<Long>> duplicates = new HashMap<>();
  private final Set<String> unfinished = new HashSet<>();
  private final Map<String, Instant> sent = new HashMap<>();
  private final Map<String, Instance> current = new HashMap<>();
  private final List<FoundFiring> firings = new ArrayList<>();
  private final Map<String, Boolean> ended = new HashMap<>();
  private final List<String> changed = new ArrayList<>();
  private final List<String> computedAgain = new ArrayList<>();
  private final ListMultimap<String, Effect.Line> lines = LinkedListMultimap.create();

  public Round(Model model, InstanceStore store, RoundClocks clocks) {
    this.model = model;
    this.store = store;
    this.clocks = clocks;
    aggregates = new AggregateChanges(model);
  }

  /**
   * Does the work and writes the instances.
   *
   * @param shown where this generation is still being built, the round that has done the same work
   *     for the shown one. An instance with no row may then have earlier events.
   */
  public void run(List<Work> works, @Nullable Round shown) {
    Map<String, Row> rows = store.load(works.stream().map(Work::instance).toList());
    Map<String, Instance> instances = resume(works, rows);
    List<InstanceUpdate> updates = new ArrayList<>();
    Map<String, Work> fromLog = new LinkedHashMap<>();
    Instant now = clocks.now();
    for (Work work : works) {
      String id = work.instance();
      Row row = rows.get(id);
      sent.put(id, work.sent());
      if (work.recompute() || (row == null && shown != null)) {
        fromLog.put(id, work);
        continue;
      }
      Instance instance = instances.computeIfAbsent(id, unused -> Instance.begin(model, id));
      instance.values().onLine(line -> keepLine(id, line));
      current.put(id, instance);
      boolean changed = instance.take(work.events(), now);
      noteDuplicates(instance);
      if (instance.needsHistory(now)) {
        lines.removeAll(id);
        fromLog.put(id, work);
      } else if (instance.fireDueDeadlines(clocks.watermark(), work.sent()) || changed) {
        updates.add(new InstanceUpdate(row, instance, false));
      }
    }
    if (!fromLog.isEmpty()) {
      store.histories(
          limitByEvents(List.copyOf(fromLog.keySet())),
          (id, history) -> {
            Instance replaced = instances.get(id);
            if (history.isTooLarge()) {
              Instance instance = replaced == null ? Instance.begin(model, id) : replaced;
              instance.parkAsTooLarge(requireNonNull(fromLog.get(id)).events());
              updates.add(new InstanceUpdate(rows.get(id), instance, false));
            } else {
              Instance previous =
                  replaced == null && shown != null ? shown.current.get(id) : replaced;
              updates.add(new InstanceUpdate(rows.get(id), compute(id, history, previous), true));
            }
          });
    }
    if (!updates.isEmpty()) {
      write(updates);
    }
  }

  /** Parks an instance whose work cannot be done, and writes it. */
  public void parkAfterFailure(Work work, String reason) {
    String id = work.instance();
    Map<String, Row> rows = store.load(List.of(id));
    Instance instance = resume(List.of(work), rows).getOrDefault(id, Instance.begin(model, id));
    instance.parkAfterFailure(work.events(), reason);
    write(List.of(new InstanceUpdate(rows.get(id), instance, false)));
  }

  /** Writes the aggregates. The caller must by now be the only one who changes them. */
  public void writeAggregates() {
    aggregates.applyTo(store);
  }

  /** The instances whose work needs another round: another writer came first, or this was full. */
  public Set<String> unfinished() {
    return unfinished;
  }

  /** The instances whose rows it has written. */
  public List<String> written() {
    return changed;
  }

  /** The positions of events that repeat one stored earlier, by instance. */
  public Map<String, List<Long>> duplicates() {
    return duplicates;
  }

  /** The firings that the written instances met, each instance's in order. */
  public List<FoundFiring> firings() {
    return firings;
  }

  /**
   * Whether an instance has ended. Lists only instances where that has changed, and ended instances
   * that have firings.
   */
  public Map<String, Boolean> ended() {
    return ended;
  }

  /**
   * The instances that had a state and were computed again. All their firings, old ones too, are
   * reported.
   */
  public List<String> computedAgain() {
    return computedAgain;
  }

  /** What the model's monitors printed and logged, by instance. Computing again is silent. */
  public ListMultimap<String, Effect.Line> lines() {
    return lines;
  }

  /** The instances that this round computes from the log: at least one, so that none starves. */
  private List<String> limitByEvents(List<String> instances) {
    int count = instances.size() == 1 ? 1 : store.countToReach(instances, MOST_EVENTS_FROM_LOG);
    unfinished.addAll(instances.subList(count, instances.size()));
    return instances.subList(0, count);
  }

  private void keepLine(String instance, Effect.Line line) {
    if (lines.size() < MOST_LINES) {
      lines.put(instance, line);
    }
  }

  private Map<String, Instance> resume(List<Work> works, Map<String, Row> rows) {
    Map<String, Instance> instances = new HashMap<>();
    Map<String, List<Long>> hashes = new HashMap<>();
    for (Work work : works) {
      Row row = rows.get(work.instance());
      if (row != null) {
        Instance instance = Instance.fromBytes(model, work.instance(), row.state());
        instances.put(work.instance(), instance);
        if (instance.seen().hasRows() && !work.events().isEmpty()) {
          hashes.put(
              work.instance(),
              work.events().stream().map(logged -> Identity.of(logged.event()).hash()).toList());
        }
      }
    }
    if (!hashes.isEmpty()) {
      Map<String, Map<Long, Long>> positions = store.identities(hashes);
      instances.forEach(
          (id, instance) -> instance.seen().fetched(positions.getOrDefault(id, Map.of())));
    }
    return instances;
  }

  private Instance compute(String id, History history, @Nullable Instance previous) {
    Instance instance = Instance.compute(model, id, history, clocks.now());
    noteDuplicates(instance);
    if (previous != null) {
      instance.catchUpWith(previous);
    }
    current.put(id, instance);
    instance.fireDueDeadlines(clocks.watermark(), sent(id));
    return instance;
  }

  private Instant sent(String instance) {
    return sent.getOrDefault(instance, clocks.now());
  }

  private void noteDuplicates(Instance instance) {
    if (!instance.duplicates().isEmpty()) {
      duplicates
          .computeIfAbsent(instance.id(), id -> new ArrayList<>())
          .addAll(instance.duplicates());
    }
  }

  private void write(List<InstanceUpdate> updates) {
    List<InstanceUpdate> written = store.write(updates);
    if (written.size() < updates.size()) {
      updates.forEach(update -> unfinished.add(update.after().id()));
      written.forEach(update -> unfinished.remove(update.after().id()));
      unfinished.forEach(lines::removeAll);
    }
    store.writeIdentitiesAndSteps(written).forEach(steps -> aggregates.addSteps(steps, -1));
    for (InstanceUpdate update : written) {
      Row row = update.before();
      Instance after = update.after();
      Instance before = row == null ? null : Instance.fromBytes(model, after.id(), row.state());
      aggregates.replace(before, after);
      changed.add(after.id());
      List<Firing> fired = after.values().takeFirings();
      boolean hasEnded = after.values().ended() != null;
      if ((hasEnded && !fired.isEmpty())
          || (before != null && hasEnded != (before.values().ended() != null))) {
        ended.put(after.id(), hasEnded);
      }
      for (Firing firing : fired) {
        firings.add(
            FoundFiring.of(
                after.id(),
                firing,
                sent(after.id()),
                before == null ? null : before.nextDeadline()));
      }
      if (update.replacesRows()) {
        computedAgain.add(after.id());
      }
    }
  }
}
