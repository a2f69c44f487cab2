package dev.procession.engine.map;

import static com.google.common.base.Strings.emptyToNull;

import dev.procession.api.Event;
import dev.procession.engine.map.OpenSteps.Start;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import dev.procession.engine.tally.Tallies;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.BitSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * One instance's share of the process map, in both views. Its size depends on the distinct
 * activities and edges, not on the number of events. For one thread.
 */
public final class MapShare {
  private static final Tallies.Key WITH_STARTS = new Tallies.Key(MapKind.WITH_STARTS, "", "");

  private final Activities activities = new Activities();
  private final MapPath events = new MapPath(activities);
  private final OpenSteps open = new OpenSteps();

  /** Null while every event has been a step, so that both views are the same. */
  private @Nullable MapPath steps;

  private boolean hasStarts;

  /** The name of a variant's tally. */
  public static String variantName(long variant) {
    return HexFormat.of().toHexDigits(variant);
  }

  /** The hash of the activities of all events, in their order. */
  public long variant() {
    return events.hash();
  }

  /** The hash of the activities of its steps, in the order of completion. */
  public long stepVariant() {
    return (steps == null ? events : steps).hash();
  }

  /** From now on, keeps a new trace in each view of what is added. */
  public void beginTraces() {
    events.beginTrace();
    if (steps != null) {
      steps.beginTrace();
    }
  }

  /** Adds to the traces where the instance ends so far, and where it stands. */
  public void endTraces(boolean running) {
    if (!events.frontier().isEmpty()) {
      events.endTrace(standing(running));
      if (steps != null) {
        steps.endTrace(standingInSteps(steps, running));
      }
    }
  }

  public Trace trace(View view) {
    return (view == View.EVENTS || steps == null ? events : steps).trace();
  }

  private BitSet standing(boolean running) {
    return running ? events.last() : new BitSet();
  }

  private BitSet standingInSteps(MapPath path, boolean running) {
    BitSet working = running ? open.activities() : new BitSet();
    return running && working.isEmpty() ? path.last() : working;
  }

  /** The step that adding the event would finish, if any. Changes nothing. */
  public @Nullable Step stepFinishedBy(Event event, Instant time) {
    if (!StepPhase.of(event).finishes()) {
      return null;
    }
    String resource = emptyToNull(event.resource());
    Start start = startOf(event, activities.find(event.activityOrType()));
    return start == null
        ? new Step(event.activityOrType(), resource, null)
        : new Step(
            event.activityOrType(),
            resource == null ? start.resource() : resource,
            Seconds.between(start.time(), time));
  }

  /** Adds the instance's next event, whose time is not before that of the last. */
  public void add(Event event, Instant time) {
    String name = event.activityOrType();
    int activity = activities.number(name);
    StepPhase phase = StepPhase.of(event);
    boolean finishes = phase.finishes();
    if (steps == null && !finishes) {
      steps = events.copy();
    }
    events.add(name, activity, events.frontier(), time, time);
    if (steps == null) {
      return;
    }
    if (finishes) {
      finish(steps, event, activity, time);
    } else if (phase == StepPhase.START) {
      hasStarts = true;
      String stepId = emptyToNull(event.stepId());
      open.add(new Start(activity, stepId, emptyToNull(event.resource()), time, steps.frontier()));
    } else if (phase == StepPhase.ABORT) {
      open.abort(activity, emptyToNull(event.stepId()));
    }
  }

  private void finish(MapPath path, Event event, int activity, Instant time) {
    Start start = startOf(event, activity);
    if (start == null) {
      path.add(event.activityOrType(), activity, path.frontier(), time, time);
      return;
    }
    open.remove(start);
    path.add(event.activityOrType(), activity, start.after(), start.time(), time);
    if (start.time().isBefore(time)) {
      // One step may end as the next begins, and a log may list the two in either order.
      open.follow(time, path.frontier());
    }
    BigDecimal work = Seconds.between(start.time(), time);
    path.addWork(activity, work);
    events.addWork(activity, work);
  }

  private @Nullable Start startOf(Event event, int activity) {
    return StepPhase.of(event) == StepPhase.COMPLETE
        ? open.find(activity, emptyToNull(event.stepId()))
        : null;
  }

  /** Puts this share into the tallies, or with a sign of -1 takes it out. */
  public void tally(Tallies into, int sign, boolean running) {
    if (events.frontier().isEmpty()) {
      return;
    }
    BitSet standing = standing(running);
    events.tally(into, sign, MapKind::kind, standing);
    if (steps != null) {

      events.tally(into, -sign, MapKind::stepKind, standing);
      steps.tally(into, sign, MapKind::stepKind, standingInSteps(steps, running));
    }
    if (hasStarts) {
      into.add(WITH_STARTS, sign);
    }
  }

  public void write(StateWriter out) {
    activities.write(out);
    events.write(out);
    out.flag(steps != null);
    if (steps != null) {
      steps.write(out);
      open.write(out);
      out.flag(hasStarts);
    }
  }

  public static MapShare read(StateReader in) {
    MapShare share = new MapShare();
    share.activities.read(in);
    share.events.read(in);
    if (in.flag()) {
      share.steps = new MapPath(share.activities).read(in);
      share.open.read(in);
      share.hasStarts = in.flag();
    }
    return share;
  }
}
