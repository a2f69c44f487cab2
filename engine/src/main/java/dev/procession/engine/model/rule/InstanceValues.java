package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.api.Event;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapShare;
import dev.procession.engine.map.Step;
import dev.procession.engine.model.firing.CollectedFirings;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import dev.procession.engine.tally.Tallies;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a model has made of one instance's events so far. It does no I/O and reads no clock, so it
 * depends on those events alone. For one thread.
 *
 * <p>Values are copied for each input. Listeners may be large, so they change in place, and after a
 * failure they are loaded from a checkpoint and given the inputs since then again. A new checkpoint
 * is taken when these inputs outweigh the old checkpoint, so its cost for each input stays
 * constant.
 */
public final class InstanceValues {
  private static final int INPUT_WEIGHT = 64;
  private static final int LEAST_CHECKPOINT_WEIGHT = 16_384;

  private final Rules rules;
  private final MapShare mapShare;
  private final CollectedFirings firings = new CollectedFirings();
  private final List<Function<RunningTriggers, Rules.Outcome>> inputs = new ArrayList<>();
  private Consumer<Effect.Line> lines = line -> {};
  private long inputWeight;
  private byte[] savedTriggers;
  private byte[] savedMonitors;
  private RunningTriggers running;
  private InstanceFrame frame;

  private InstanceValues(
      Rules rules,
      InstanceFrame frame,
      byte[] savedTriggers,
      byte[] savedMonitors,
      MapShare mapShare) {
    this.rules = rules;
    this.mapShare = mapShare;
    this.frame = frame;
    this.savedTriggers = savedTriggers;
    this.savedMonitors = savedMonitors;
    running = new RunningTriggers(rules, frame, savedTriggers, savedMonitors);
  }

  public static InstanceValues start(Rules rules, String instance) {
    return new InstanceValues(
        rules,
        rules.layout.start(instance),
        RunningTriggers.NONE,
        RunningTriggers.NONE,
        new MapShare());
  }

  public static InstanceValues read(Rules rules, String instance, StateReader in) {
    return new InstanceValues(
        rules,
        rules.layout.read(instance, in),
        rules.timers.exists() ? in.bytes() : RunningTriggers.NONE,
        rules.monitors != null ? in.bytes() : RunningTriggers.NONE,
        MapShare.read(in));
  }

  /** Equal states give equal bytes. */
  public void write(StateWriter out) {
    takeCheckpoint();
    rules.layout.write(frame, out);
    if (rules.timers.exists()) {
      out.bytes(savedTriggers);
    }
    if (rules.monitors != null) {
      out.bytes(savedMonitors);
    }
    mapShare.write(out);
  }

  /** How many events are applied. */
  public long events() {
    return frame.events;
  }

  public @Nullable Instant started() {
    return frame.started();
  }

  public @Nullable Instant ended() {
    return frame.ended();
  }

  /** The instance's clock: the latest time of its events. */
  public @Nullable Instant latest() {
    return frame.latest();
  }

  /** A new map with an entry for each of the model's columns; null is absent. */
  public Map<String, @Nullable Object> values() {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    rules.values().forEach((name, value) -> values.put(name, value.read(frame)));
    return values;
  }

  /** Whether it keeps to its diagram; null where that is not known. */
  public @Nullable Boolean conforms() {
    return rules.layout.conforms(frame);
  }

  /** When each running stopwatch was started. */
  public Map<String, Instant> runningStopwatches() {
    return rules.runningStopwatches(frame);
  }

  /** The instance's shares of the KPIs over instances. */
  public List<Share> shares() {
    return rules.shares(frame);
  }

  /** Puts the instance's share of the map into the tallies, or with a sign of -1 takes it out. */
  public void tally(Tallies into, int sign) {
    mapShare.tally(into, sign, frame.ended() == null);
  }

  /** The hash of the activities of its events. */
  public long variant() {
    return mapShare.variant();
  }

  /** The hash of the activities of its steps. */
  public long stepVariant() {
    return mapShare.stepVariant();
  }

  /** Whether its way through the map is the same as another. */
  public boolean hasMapShare(MapShare other) {
    StateWriter mine = new StateWriter();
    StateWriter theirs = new StateWriter();
    mapShare.write(mine);
    other.write(theirs);
    return Arrays.equals(mine.toBytes(), theirs.toBytes());
  }

  /** What the instance's clock, which never runs backwards, reads at an event of this time. */
  public Instant clockAt(Instant time) {
    Instant latest = latest();
    return latest != null && latest.isAfter(time) ? latest : time;
  }

  /** When its next timer falls due. */
  public @Nullable Instant deadline() {
    return rules.nextTimer(frame);
  }

  /** When the model's {@code endAfter} completes it, unless another event comes. */
  public @Nullable Instant autoEnd() {
    return rules.ending.due(frame);
  }

  /** When the last timer that fired was due. An event before that comes too late to be applied. */
  public @Nullable Instant lastTimer() {
    return rules.timers.lastTimer(frame);
  }

  /** Its pending timers, earliest first. {@link #autoEnd} is none, since it cannot be missed. */
  public List<Deadline> deadlines() {
    return deadline() == null
        ? List.of()
        : running.deadlines(rules.stopwatchTimers.deadlines(frame));
  }

  /** The firings since it was read or last asked, in order. */
  public List<Firing> takeFirings() {
    return firings.take();
  }

  public CollectedFirings firings() {
    return firings;
  }

  /** Shows what its monitors print and log from now on, which is otherwise dropped. */
  public void onLine(Consumer<Effect.Line> observer) {
    lines = observer;
  }

  /** Fires the timers due up to a time. Those before a {@link RuleFailure} stay fired. */
  public void advanceTo(Instant time) {
    for (Instant due = deadline(); due != null && !due.isAfter(time); due = deadline()) {
      InstanceFrame before = frame;
      process(target -> rules.fireTimer(before, target), INPUT_WEIGHT);
      if (!running.lines.isEmpty() && !firings.isSilentRepetition(due)) {
        running.lines.forEach(lines);
      }
      firings.add(running.firings, true);
    }
  }

  /**
   * Fires the timers that are due by the event's time, and then applies the event, wholly or not at
   * all. The timers stay fired if the event fails.
   *
   * @param time the event's time, which counts as {@link #clockAt} gives it
   * @param link by which it comes; empty for one of the instance's own
   * @return the shares of the KPIs over steps, for the step that this event finishes
   * @throws RuleFailure if the model cannot take a timer or the event
   */
  public List<Share> apply(Event event, Instant time, String link) {
    Instant now = clockAt(time);
    Step step = rules.hasStepKpis() ? mapShare.stepFinishedBy(event, now) : null;
    advanceTo(now);

    InstanceFrame before = frame;
    int weight = INPUT_WEIGHT + (event.data() == null ? 0 : event.data().length());
    Rules.Outcome outcome =
        process(target -> rules.apply(before, event, link, now, step, target), weight);
    running.lines.forEach(lines);
    firings.add(running.firings, false);
    mapShare.add(event, now);
    return outcome.stepShares();
  }

  private Rules.Outcome process(Function<RunningTriggers, Rules.Outcome> input, int weight) {
    Rules.Outcome outcome;
    try {
      outcome = input.apply(running);
    } catch (RuleFailure e) {
      running = new RunningTriggers(rules, frame, savedTriggers, savedMonitors);
      inputs.forEach(earlier -> requireNonNull(earlier.apply(running)));
      throw e;
    }
    frame = outcome.values();
    if (running.touched) {
      inputs.add(input);
      inputWeight += weight;
      if (inputWeight > LEAST_CHECKPOINT_WEIGHT + savedTriggers.length + savedMonitors.length) {
        takeCheckpoint();
      }
    }
    return outcome;
  }

  private void takeCheckpoint() {
    if (!inputs.isEmpty()) {
      savedTriggers = running.saveTriggers();
      savedMonitors = running.saveMonitors();
      inputs.clear();
      inputWeight = 0;
    }
  }
}
