package dev.procession.engine.forecast;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.fact.Predictor;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.fact.Trail;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.TriggerTerms;
import dev.procession.engine.model.rule.InstanceValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs an earlier instance through its model again, and notes after each event where it stood and
 * what came of that. A situation is made before the next event is applied, so it holds nothing of
 * the future. For one use.
 */
final class Prefixes {
  /** Of a longer instance, every second or third event is taken, and so on. */
  private static final int MOST = 200;

  private final Past past;
  private final Timekeeper scale;
  private final Instance instance;
  private final List<Prefix> all = new ArrayList<>();
  private final List<Prefix> unended = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private Map<String, @Nullable Object> counts = Map.of();

  /** An instance after some of its events. */
  static final class Prefix {
    final Situation situation;

    /** By trigger. */
    final Map<String, Outcome> deadlines = new HashMap<>(2);

    /** Null where this turned out to be its last event. */
    @Nullable Outcome end;

    /** When its instance ended or, if that is still open, was last seen. */
    Instant ended = Instant.MAX;

    /** When its next event came. */
    private Instant next = Instant.MAX;

    private Prefix(Situation situation) {
      this.situation = situation;
    }
  }

  private record Pending(Prefix prefix, Deadline deadline, boolean moves) {
    double share(double seconds) {
      return seconds / prefix.situation.secondsTo(deadline.due());
    }

    double gap() {
      return share(prefix.situation.secondsTo(prefix.next));
    }

    void settle(Outcome outcome) {
      prefix.deadlines.put(deadline.trigger(), outcome);
    }

    void notMissed(Instant by, boolean open) {
      double length = share(prefix.situation.secondsTo(by));
      settle(Outcome.notMissed(Math.min(gap(), length), length, open));
    }
  }

  private Prefixes(Past past, Timekeeper scale, String id) {
    this.scale = scale;
    this.past = past;
    instance = Instance.begin(past.model(), id);
    instance.values().firings().limit(repetition -> false, Long.MAX_VALUE);
  }

  /**
   * The prefixes after which the instance was running. One that its model parks has none.
   *
   * @param observer gets the predictors of each
   */
  static List<Prefix> of(
      Past past,
      Timekeeper scale,
      Past.Entry entry,
      List<LoggedEvent> log,
      Consumer<Map<Predictor, Object>> observer) {
    Prefixes run = new Prefixes(past, scale, entry.id());
    Trail trail = new Trail();
    int stride = 1 + log.size() / MOST;
    for (int index = 0; index < log.size() && run.instance.fault() == null; index++) {
      run.apply(log.get(index));
      trail.add(log.get(index), past.model());
      if (run.instance.status() == Instance.Status.RUNNING && index % stride == 0) {
        run.note(Situation.of(trail, run.instance.values(), past.model(), observer));
      }
    }
    if (run.instance.status() == Instance.Status.RUNNING && !log.isEmpty()) {
      run.finish(entry);
    }
    return run.instance.fault() == null ? run.all : List.of();
  }

  private void note(Situation situation) {
    Prefix prefix = new Prefix(situation);
    all.add(prefix);
    unended.add(prefix);
    for (TriggerTerms trigger : past.model().triggers()) {
      situation.deadlines().stream()
          .filter(
              each ->
                  each.trigger().equals(trigger.name()) && each.due().isAfter(situation.latest()))
          .forEach(each -> pending.add(new Pending(prefix, each, trigger.onStopwatch())));
    }
    counts = pending.isEmpty() ? Map.of() : instance.values().values();
  }

  private void apply(LoggedEvent event) {
    Instant time = instance.values().clockAt(event.time());
    if (!all.isEmpty()) {
      Prefix last = all.get(all.size() - 1);
      last.next = Comparators.min(last.next, time);
    }
    passDeadlines(time);
    instance.apply(event);
    instance.values().takeFirings();
    settle(time);
    Instant ended = instance.values().ended();
    if (ended != null) {
      end(ended, false);
    }
  }

  private void finish(Past.Entry entry) {
    InstanceValues values = instance.values();
    Instant latest = requireNonNull(values.latest());
    Instant autoEnd = entry.completed() ? values.autoEnd() : null;
    Instant until = autoEnd != null ? autoEnd : Comparators.max(past.until(), latest);
    passDeadlines(until);
    pending.forEach(each -> each.notMissed(until, autoEnd == null));
    if (values.autoEnd() != null || past.lacksEnd()) {
      // Where silence ends an instance, it may have ended at its last event.
      unended.removeIf(prefix -> prefix.situation.events() == values.events());
      end(latest, !past.hasEnded(entry));
    } else {
      end(until, true);
    }
  }

  private void end(Instant time, boolean open) {
    for (Prefix prefix : unended) {
      Instant from = prefix.situation.latest();
      prefix.ended = time;
      prefix.end =
          new Outcome(
              scale.seconds(from, Comparators.min(prefix.next, time)),
              scale.seconds(from, time),
              open);
    }
    unended.clear();
  }

  /** Fires the timers up to a time. It stops at each deadline, to see whether its trigger fires. */
  private void passDeadlines(Instant time) {
    while (!pending.isEmpty() && instance.fault() == null) {
      Instant next = instance.values().deadline();
      if (next == null || next.isAfter(time)) {
        return;
      }
      // An end by silence is taken back by the event that follows it.
      if (next.equals(instance.values().autoEnd())) {
        return;
      }
      instance.fireUpTo(next);
      settle(next);
    }
  }

  /** Closes the deadlines that have just been missed or met. */
  private void settle(Instant now) {
    if (pending.isEmpty()) {
      return;
    }
    InstanceValues values = instance.values();
    Map<String, @Nullable Object> before = counts;
    counts = values.values();
    Set<Deadline> left = new HashSet<>(values.deadlines());
    pending.removeIf(
        each -> {
          String trigger = each.deadline().trigger();
          boolean fired = !Objects.equals(before.get(trigger), counts.get(trigger));
          if (fired && (each.moves() || !each.deadline().due().isAfter(now))) {
            each.settle(Outcome.missed(each.gap()));
          } else if (each.moves() ? values.ended() != null : !left.contains(each.deadline())) {
            each.notMissed(now, false);
          } else {
            return false;
          }
          return true;
        });
  }
}
