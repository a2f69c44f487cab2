package dev.procession.ejb.analysis.fact;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.fact.Fact;
import dev.procession.engine.fact.Replay;
import dev.procession.engine.instance.History;
import dev.procession.engine.instance.Instance;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes facts of the instances' states and logs in PostgreSQL, within one snapshot. */
record FactSource(Sql sql, Generation generation) {
  private static final int MOST_EVENTS = 100_000;
  private static final int MOST_STATE_BYTES = 8 << 20;

  /** An alignment can take a tenth of a second, and all processes wait while a page is made. */
  private static final Duration LONGEST_REPLAYS = Duration.ofSeconds(2);

  /** No chunk has more events, so one that holds a position begins at most so far before it. */
  private static final int EVENTS_A_CHUNK = 512;

  private record State(Instance instance, long version) {}

  List<String> instancesAfter(String after, int limit) {
    return sql.list(
        "SELECT id FROM instance WHERE generation_id = ? AND id > ? ORDER BY id LIMIT ?",
        row -> row.getString(1),
        generation.id(),
        after,
        limit);
  }

  /**
   * Visits the facts of the first instances, as many as make one page of work. One that does not
   * exist has none.
   *
   * @param checkpoints of the large instances that have one, by ID
   * @return how many of the first instances it has dealt with. It may have visited some later ones.
   */
  int read(List<String> instances, Map<String, byte[]> checkpoints, Consumer<Fact> visitor) {
    Map<String, State> states = new LinkedHashMap<>();
    int taken = readStates(instances, checkpoints.keySet(), states);
    Stopwatch replaying = Stopwatch.createUnstarted();
    BiConsumer<String, Function<State, Optional<Fact>>> take =
        (id, replay) -> {
          State state = states.get(id);
          if (state != null
              && (id.equals(instances.get(0))
                  || replaying.elapsed().compareTo(LONGEST_REPLAYS) < 0)) {
            replaying.start();
            Optional<Fact> fact = replay.apply(state);
            replaying.stop();
            fact.ifPresent(
                made -> {
                  states.remove(id);
                  visitor.accept(made);
                });
          }
        };
    checkpoints.forEach(
        (id, checkpoint) ->
            take.accept(id, state -> resume(state, new Replay(generation.model(), checkpoint))));
    ListMultimap<String, byte[]> steps = stepShares(states.keySet(), 0);
    BiConsumer<String, History> whole =
        (id, history) ->
            take.accept(
                id,
                state ->
                    new Replay(generation.model())
                        .run(state.instance(), state.version(), history, steps.get(id)));
    Set<String> withoutEvents = new LinkedHashSet<>(states.keySet());
    generation
        .histories(sql)
        .each(
            List.copyOf(states.keySet()), whole.andThen((id, history) -> withoutEvents.remove(id)));
    withoutEvents.forEach(id -> whole.accept(id, new History(List.of(), List.of())));
    return states.isEmpty() ? taken : instances.indexOf(states.keySet().iterator().next());
  }

  private int readStates(List<String> instances, Set<String> resumed, Map<String, State> states) {
    AtomicInteger taken = new AtomicInteger();
    LongAdder events = new LongAdder();
    LongAdder bytes = new LongAdder();
    sql.streamWhile(
        """
        SELECT i.version, i.state FROM unnest(?::text[]) AS k (id) LEFT JOIN LATERAL (
          SELECT version, state FROM instance WHERE generation_id = ? AND id = k.id
          ORDER BY id LIMIT 1) i ON true
        """,
        row -> {
          String id = instances.get(taken.getAndIncrement());
          byte[] state = row.getBytes(2);
          if (state != null) {
            Instance instance =
                Instance.readable(generation.model(), id, state).orElseGet(() -> fromLog(id));
            states.put(id, new State(instance, row.getLong(1)));
            events.add(resumed.contains(id) ? EVENTS_A_CHUNK : instance.eventsSeen());
            bytes.add(state.length);
          }
          return events.sum() < MOST_EVENTS && bytes.sum() < MOST_STATE_BYTES;
        },
        instances.toArray(String[]::new),
        generation.id());
    return taken.get();
  }

  /**
   * Stands in for a damaged state, which would otherwise keep the whole process from being read.
   */
  private Instance fromLog(String id) {
    List<Instance> computed = new ArrayList<>();
    generation
        .histories(sql)
        .each(
            List.of(id),
            (same, history) ->
                computed.add(Instance.compute(generation.model(), id, history, Instant.MAX)));
    return computed.isEmpty() ? Instance.begin(generation.model(), id) : computed.get(0);
  }

  private Optional<Fact> resume(State state, Replay replay) {
    String id = state.instance().id();
    History tail = generation.histories(sql).tail(id, replay.position(), EVENTS_A_CHUNK);
    return replay.run(
        state.instance(), state.version(), tail, stepShares(Set.of(id), replay.version()).get(id));
  }

  private ListMultimap<String, byte[]> stepShares(Set<String> instances, long afterVersion) {
    ListMultimap<String, byte[]> shares = ArrayListMultimap.create();
    if (generation.model().hasStepKpis()) {
      sql.each(
          """
          SELECT k.id, s.shares FROM unnest(?::text[]) AS k (id), LATERAL (
            SELECT shares FROM step_share
            WHERE generation_id = ? AND instance = k.id AND version > ? OFFSET 0) s
          """,
          row -> shares.put(row.getString(1), row.getBytes(2)),
          instances.toArray(String[]::new),
          generation.id(),
          afterVersion);
    }
    return shares;
  }
}
