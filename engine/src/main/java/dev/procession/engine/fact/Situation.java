package dev.procession.engine.fact;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running instance just after its last event: all that its forecast is made from. Predictors and
 * their texts are kept as hashes, so that many situations fit in memory.
 *
 * @param deadlines the next one of each trigger, earliest first
 * @param restarts for a trigger that has fired by a timer since that event, when it began to wait
 *     again
 * @param autoEnd when silence completes it
 * @param predictors pairs of a {@linkplain Predictor#key key} and a {@linkplain #code code}
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Situation(
    Instant started,
    Instant latest,
    long events,
    List<Deadline> deadlines,
    Map<String, Instant> restarts,
    @Nullable Instant autoEnd,
    int[] predictors) {
  /** The situation of an instance that has had an event. */
  public static Situation of(Trail trail, InstanceValues values, Model model) {
    return of(trail, values, model, predictors -> {});
  }

  /**
   * The same, from its events in the model's order. Those that are not applied yet are left out.
   */
  public static Situation of(List<LoggedEvent> timeline, InstanceValues values, Model model) {
    Trail trail = new Trail();
    timeline.stream().limit(values.events()).forEach(event -> trail.add(event, model));
    return of(trail, values, model);
  }

  /** The same, and shows the predictors to someone who needs their names. */
  public static Situation of(
      Trail trail, InstanceValues values, Model model, Consumer<Map<Predictor, Object>> observer) {
    Map<Predictor, Object> predictors = trail.predictors(values, model);
    List<Deadline> deadlines = new ArrayList<>();
    Map<String, Instant> restarts = new HashMap<>();
    Instant timer = values.lastTimer();
    for (Deadline deadline : values.deadlines()) {
      String trigger = deadline.trigger();
      Predictor left = new Predictor(Predictor.Kind.DEADLINE, trigger);
      if (!trigger.equals(Firing.MONITORS) && !predictors.containsKey(left)) {
        if (timer != null
            && timer.isAfter(trail.clock())
            && values.values().get(trigger) instanceof Long firings
            && firings > 0) {
          restarts.put(trigger, timer);
        }
        predictors.put(
            left, Trail.seconds(restarts.getOrDefault(trigger, trail.clock()), deadline.due()));
        deadlines.add(deadline);
      }
    }
    observer.accept(predictors);
    int[] pairs = new int[2 * predictors.size()];
    int at = 0;
    for (Map.Entry<Predictor, Object> each : predictors.entrySet()) {
      pairs[at++] = each.getKey().key(each.getValue() instanceof String);
      pairs[at++] = code(each.getValue());
    }
    return new Situation(
        requireNonNull(values.started()),
        trail.clock(),
        values.events(),
        List.copyOf(deadlines),
        Map.copyOf(restarts),
        values.autoEnd(),
        pairs);
  }

  /** The bits of a number as a float, or the hash of a text. */
  public static int code(Object value) {
    return value instanceof Number number
        ? Float.floatToIntBits(number.floatValue())
        : value.hashCode();
  }

  /** Since when it has waited for a deadline. */
  public Instant since(Deadline deadline) {
    return restarts.getOrDefault(deadline.trigger(), latest);
  }

  /** The seconds from its last event to a time. */
  public double secondsTo(Instant time) {
    return (time.getEpochSecond() - latest.getEpochSecond())
        + (time.getNano() - latest.getNano()) / 1e9;
  }

  /**
   * The facts keep these, so a change in them or in the predictors needs a new format of the facts.
   */
  public byte[] toBytes() {
    StateWriter out = new StateWriter();
    out.time(started);
    out.time(latest);
    out.number(events);
    out.number(deadlines.size());
    for (Deadline deadline : deadlines) {
      out.text(deadline.trigger());
      out.time(deadline.due());
      out.optional(restarts.get(deadline.trigger()), StateWriter::time);
    }
    out.optional(autoEnd, StateWriter::time);
    ByteBuffer pairs = ByteBuffer.allocate(predictors.length * Integer.BYTES);
    pairs.asIntBuffer().put(predictors);
    out.bytes(pairs.array());
    return out.toBytes();
  }

  public static Situation fromBytes(byte[] bytes) {
    StateReader in = new StateReader(bytes);
    Instant started = in.time();
    Instant latest = in.time();
    long events = in.number();
    List<Deadline> deadlines = new ArrayList<>();
    Map<String, Instant> restarts = new HashMap<>();
    for (int left = in.count(); left > 0; left--) {
      Deadline deadline = new Deadline(in.text(), in.time());
      deadlines.add(deadline);
      restarts.computeIfAbsent(deadline.trigger(), unused -> in.optional(StateReader::time));
    }
    Instant autoEnd = in.optional(StateReader::time);
    byte[] pairs = in.bytes();
    int[] predictors = new int[pairs.length / Integer.BYTES];
    ByteBuffer.wrap(pairs).asIntBuffer().get(predictors);
    return new Situation(started, latest, events, deadlines, restarts, autoEnd, predictors);
  }
}
