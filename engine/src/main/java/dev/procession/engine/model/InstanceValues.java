package dev.procession.engine.model;

import dev.procession.api.Event;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapShare;
import dev.procession.engine.map.Step;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.model.rule.RuleFailure;
import dev.procession.engine.model.rule.RuleRunner;
import dev.procession.engine.model.rule.Rules;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.state.StateWriter;
import dev.procession.engine.tally.Tallies;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a model has made of one instance's events so far. It does no I/O and reads no clock, so it
 * depends on those events alone. For one thread.
 */
public final class InstanceValues {
  private final Rules rules;
  private final MapShare mapShare;
  private final RuleRunner runner;

  InstanceValues(Rules rules, RuleRunner runner, MapShare mapShare) {
    this.rules = rules;
    this.runner = runner;
    this.mapShare = mapShare;
  }

  /**
   * Fires the timers that are due by the event's time, and then applies the event, wholly or not at
   * all. The timers stay fired if the event fails.
   *
   * @param time the event's time, which counts as {@link #clockAt} gives it
   * @return the shares of the KPIs over steps, for the step that this event finishes
   * @throws RuleFailure if the model cannot take a timer or the event
   */
  public List<Share> apply(Event event, Instant time) {
    Instant now = clockAt(time);
    Step step = rules.hasStepKpis() ? mapShare.stepFinishedBy(event, now) : null;
    advanceTo(now);
    List<Share> stepShares = runner.apply(event, now, step);
    mapShare.add(event, now);
    return stepShares;
  }

  /** Fires the timers due up to a time. Those before a {@link RuleFailure} stay fired. */
  public void advanceTo(Instant time) {
    runner.advanceTo(time);
  }

  /** What the instance's clock, which never runs backwards, reads at an event of this time. */
  public Instant clockAt(Instant time) {
    Instant latest = latest();
    return latest != null && latest.isAfter(time) ? latest : time;
  }

  /** When its next timer falls due. */
  public @Nullable Instant deadline() {
    return runner.deadline();
  }

  /**
   * The due time of the last timer that fired. An event before that comes too late to be applied.
   */
  public @Nullable Instant lastTimer() {
    return runner.lastTimer();
  }

  /** Its pending timers, earliest first. */
  public List<Deadline> deadlines() {
    return runner.deadlines();
  }

  /** The firings since it was read or last asked, in order. */
  public List<Firing> takeFirings() {
    return runner.takeFirings();
  }

  /** Shows what its monitors print and log from now on, which is otherwise dropped. */
  public void onLine(Consumer<Effect.Line> observer) {
    runner.onLine(observer);
  }

  /** How many events are applied. */
  public long events() {
    return runner.frame().events();
  }

  public @Nullable Instant started() {
    return runner.frame().started();
  }

  public @Nullable Instant ended() {
    return runner.frame().ended();
  }

  /** The instance's clock: the latest time of its events. */
  public @Nullable Instant latest() {
    return runner.frame().latest();
  }

  /** A new map with an entry for each of the model's columns; null is absent. */
  public Map<String, @Nullable Object> values() {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    rules.values().forEach((name, value) -> values.put(name, value.read(runner.frame())));
    return values;
  }

  /** When each running stopwatch was started. */
  public Map<String, Instant> runningStopwatches() {
    return rules.runningStopwatches(runner.frame());
  }

  /** The instance's shares of the KPIs over instances. */
  public List<Share> shares() {
    return rules.shares(runner.frame());
  }

  /** Puts the instance's share of the map into the tallies, or with a sign of -1 takes it out. */
  public void tally(Tallies into, int sign) {
    mapShare.tally(into, sign, runner.frame().ended() == null);
  }

  /** The hash of the activities of its events. */
  public long variant() {
    return mapShare.variant();
  }

  /** Equal states give equal bytes. */
  public void write(StateWriter out) {
    runner.write(out);
    mapShare.write(out);
  }
}
