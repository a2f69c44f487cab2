package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.api.Event;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.Step;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An instance's values and listeners, moved on by one event or timer at a time, wholly or not at
 * all. For one thread.
 *
 * <p>Values are copied for each input. Listeners may be large, so they change in place, and after a
 * failure they are loaded from a checkpoint and given the inputs since then again. A new checkpoint
 * is taken when those outweigh the old one, so its cost for each input stays constant.
 */
public final class RuleRunner {
  private static final int INPUT_WEIGHT = 64;
  private static final int LEAST_CHECKPOINT_WEIGHT = 16_384;

  private final Rules rules;
  private final List<Firing> firings = new ArrayList<>();
  private final List<Function<RunningTriggers, Rules.Outcome>> inputs = new ArrayList<>();
  private Consumer<Effect.Line> lines = line -> {};
  private long inputWeight;
  private byte[] triggers;
  private byte[] monitors;
  private RunningTriggers listening;
  private InstanceFrame frame;

  private RuleRunner(Rules rules, InstanceFrame frame, byte[] triggers, byte[] monitors) {
    this.rules = rules;
    this.frame = frame;
    this.triggers = triggers;
    this.monitors = monitors;
    listening = new RunningTriggers(rules, frame, triggers, monitors);
  }

  public static RuleRunner start(Rules rules, String instance) {
    return new RuleRunner(
        rules, rules.layout.start(instance), RunningTriggers.NONE, RunningTriggers.NONE);
  }

  public static RuleRunner read(Rules rules, String instance, StateReader in) {
    return new RuleRunner(
        rules,
        rules.layout.read(instance, in),
        rules.clock.exists() ? in.bytes() : RunningTriggers.NONE,
        rules.monitors != null ? in.bytes() : RunningTriggers.NONE);
  }

  public void write(StateWriter out) {
    takeCheckpoint();
    rules.layout.write(frame, out);
    if (rules.clock.exists()) {
      out.bytes(triggers);
    }
    if (rules.monitors != null) {
      out.bytes(monitors);
    }
  }

  public InstanceFrame frame() {
    return frame;
  }

  public @Nullable Instant deadline() {
    return rules.clock.deadline(frame);
  }

  public @Nullable Instant lastTimer() {
    return rules.clock.lastTimer(frame);
  }

  public List<Deadline> deadlines() {
    return deadline() == null ? List.of() : listening.deadlines();
  }

  public List<Firing> takeFirings() {
    List<Firing> taken = firings.isEmpty() ? List.of() : List.copyOf(firings);
    firings.clear();
    return taken;
  }

  public void onLine(Consumer<Effect.Line> observer) {
    lines = observer;
  }

  /**
   * Fires the timers that are due at or before a time. Those before a {@link RuleFailure} stand.
   */
  public void advanceTo(Instant time) {
    for (Instant due = deadline(); due != null && !due.isAfter(time); due = deadline()) {
      InstanceFrame before = frame;
      take(listeners -> rules.fireTimer(before, listeners), INPUT_WEIGHT);
    }
  }

  /** Applies an event as {@link Rules#apply} does, and gives the shares of its step. */
  public List<Share> apply(Event event, Instant time, @Nullable Step step) {
    InstanceFrame before = frame;
    int weight = INPUT_WEIGHT + (event.data() == null ? 0 : event.data().length());
    return take(listeners -> rules.apply(before, event, time, step, listeners), weight)
        .stepShares();
  }

  private Rules.Outcome take(Function<RunningTriggers, Rules.Outcome> input, int weight) {
    Rules.Outcome outcome;
    try {
      outcome = input.apply(listening);
    } catch (RuleFailure e) {
      listening = new RunningTriggers(rules, frame, triggers, monitors);
      inputs.forEach(earlier -> requireNonNull(earlier.apply(listening)));
      throw e;
    }
    frame = outcome.values();
    if (!listening.firings.isEmpty()) {
      firings.addAll(listening.firings);
    }
    listening.lines.forEach(lines);
    if (listening.touched) {
      inputs.add(input);
      inputWeight += weight;
      if (inputWeight > LEAST_CHECKPOINT_WEIGHT + triggers.length + monitors.length) {
        takeCheckpoint();
      }
    }
    return outcome;
  }

  private void takeCheckpoint() {
    if (!inputs.isEmpty()) {
      triggers = listening.saveTriggers();
      monitors = listening.saveMonitors();
      inputs.clear();
      inputWeight = 0;
    }
  }
}
