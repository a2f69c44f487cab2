package dev.procession.engine.map;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The starts of one instance that wait for their complete, oldest first. For one thread. */
final class OpenSteps {
  /** Beyond so many the oldest is forgotten, so that starts alone cannot grow the state. */
  private static final int LIMIT = 1_000;

  /**
   * A step that has begun.
   *
   * @param after what it follows
   */
  record Start(
      int activity,
      @Nullable String stepId,
      @Nullable String resource,
      Instant time,
      List<EdgeSource> after) {}

  private final List<Start> starts = new ArrayList<>();

  void add(Start start) {
    if (starts.size() == LIMIT) {
      starts.remove(0);
    }
    starts.add(start);
  }

  /**
   * The start that a complete pairs with: the oldest with its step ID and activity, else with its
   * step ID, else with its activity.
   */
  @Nullable Start find(int activity, @Nullable String stepId) {
    Start byId = null;
    Start byActivity = null;
    for (Start start : starts) {
      boolean sameActivity = start.activity == activity;
      if (sameActivity && byActivity == null) {
        byActivity = start;
      }
      if (stepId != null && stepId.equals(start.stepId)) {
        if (sameActivity) {
          return start;
        }
        byId = byId == null ? start : byId;
      }
    }
    return byId == null ? byActivity : byId;
  }

  /** Lets the steps that began at a time follow what has finished by then. */
  void follow(Instant time, List<EdgeSource> finished) {
    for (int index = starts.size() - 1;
        index >= 0 && starts.get(index).time.equals(time);
        index--) {
      Start start = starts.get(index);
      starts.set(index, new Start(start.activity, start.stepId, start.resource, time, finished));
    }
  }

  /**
   * Drops the start of an aborted step. A start with another step ID stays, since the aborted step
   * may never have started.
   */
  void abort(int activity, @Nullable String stepId) {
    Start start = find(activity, stepId);
    if (start != null && (stepId == null || start.stepId == null || stepId.equals(start.stepId))) {
      remove(start);
    }
  }

  void remove(Start start) {
    starts.remove(start);
  }

  BitSet activities() {
    BitSet activities = new BitSet();
    starts.forEach(start -> activities.set(start.activity));
    return activities;
  }

  void write(StateWriter out) {
    out.number(starts.size());
    for (Start start : starts) {
      out.number(start.activity);
      out.optional(start.stepId, StateWriter::text);
      out.optional(start.resource, StateWriter::text);
      out.time(start.time);
      EdgeSource.write(out, start.after);
    }
  }

  void read(StateReader in) {
    for (int left = in.count(); left > 0; left--) {
      starts.add(
          new Start(
              in.count(),
              in.optional(StateReader::text),
              in.optional(StateReader::text),
              in.time(),
              EdgeSource.read(in)));
    }
  }
}
