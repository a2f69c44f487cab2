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
 * is taken when these inputs outweigh the old checkpoint, so its cost for each input stays
 * constant.
 */
public final class RuleRunner {
  private static final int INPUT_WEIGHT = 64;
  private static final int LEAST_CHECKPOINT_WEIGHT = 16_384;

  private final Rules rules;
  private final List<Firing> firings = new ArrayList<>();
  private final List<Function<RunningTriggers, Rules.Outcome>> inputs = new ArrayList<>();
  private Consumer<Effect.Line> lines = line -> {};
  private long inputWeight;
  private byte[] savedTriggers;
  private byte[] savedMonitors;
  private RunningTriggers running;
  private InstanceFrame frame;

  private RuleRunner(Rules rules, InstanceFrame frame, byte[] savedTriggers, byte[] savedMonitors) {
    this.rules = rules;
    this.frame = frame;
    this.savedTriggers = savedTriggers;
    this.savedMonitors = savedMonitors;
    running = new RunningTriggers(rules, frame, savedTriggers, savedMonitors);
  }

  public static RuleRunner start(Rules rules, String instance) {
    return new RuleRunner(
        rules, rules.layout.start(instance), RunningTriggers.NONE, RunningTriggers.NONE);
  }

  public static RuleRunner read(Rules rules, String instance, StateReader in) {
    return new RuleRunner(
        rules,
        rules.layout.read(instance, in),
        rules.timers.exists() ? in.bytes() : RunningTriggers.NONE,
        rules.monitors != null ? in.bytes() : RunningTriggers.NONE);
  }

  public void write(StateWriter out) {
    takeCheckpoint();
    rules.layout.write(frame, out);
    if (rules.timers.exists()) {
      out.bytes(savedTriggers);
    }
    if (rules.monitors != null) {
      out.bytes(savedMonitors);
    }
  }

  public InstanceFrame frame() {
    return frame;
  }

  public @Nullable Instant deadline() {
    return rules.timers.deadline(frame);
  }

  public @Nullable Instant lastTimer() {
    return rules.timers.lastTimer(frame);
  }

  public List<Deadline> deadlines() {
    return deadline() == null ? List.of() : running.deadlines();
  }

  public List<Firing> takeFirings() {
    List<Firing> taken = firings.isEmpty() ? List.of() : List.copyOf(firings);
    firings.clear();
    return taken;
  }

  public void onLine(Consumer<Effect.Line> observer) {
    lines = observer;
  }

  /** Fires the timers due up to a time. Those before a {@link RuleFailure} stay fired. */
  public void advanceTo(Instant time) {
    for (Instant due = deadline(); due != null && !due.isAfter(time); due = deadline()) {
      InstanceFrame before = frame;
      process(target -> rules.fireTimer(before, target), INPUT_WEIGHT);
    }
  }

  /** Applies an event as {@link Rules#apply} does, and gives the shares of its step. */
  public List<Share> apply(Event event, Instant time, @Nullable Step step) {
    InstanceFrame before = frame;
    int weight = INPUT_WEIGHT + (event.data() == null ? 0 : event.data().length());
    return process(target -> rules.apply(before, event, time, step, target), weight).stepShares();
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
    if (!running.firings.isEmpty()) {
      firings.addAll(running.firings);
    }
    running.lines.forEach(lines);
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
