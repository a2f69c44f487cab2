package dev.procession.engine.conformance;

import static com.google.common.base.Strings.nullToEmpty;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.procession.api.Event;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.map.StepPhase;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects an instance's steps for its {@link DiagramPath}. For one thread. */
public final class DiagramWalk {
  /** An instance with more is not aligned. Its steps are still counted. */
  public static final int MOST_STEPS = 2000;

  private static final int MOST_OPEN = 1000;

  private final Conformance conformance;
  private final List<Ended> steps = new ArrayList<>();
  private final List<Begun> open = new ArrayList<>();

  /** The steps past the limit, by their label's number. Its complement counts cancelled ones. */
  private final Multiset<Integer> further = TreeMultiset.create();

  private @Nullable ConformanceState state;
  private @Nullable Instant began;
  private Instant clock = Instant.MIN;

  /**
   * A step that is over.
   *
   * @param first whether the instance's first event ended it, so that nothing says when it began
   */
  record Ended(
      StepLabel label,
      String activity,
      @Nullable Instant start,
      Instant end,
      boolean cancelled,
      boolean first) {}

  private record Begun(StepLabel label, String stepId, Instant time) {}

  public DiagramWalk(Conformance conformance) {
    this.conformance = conformance;
  }

  /** Adds the instance's next event. Its clock never runs backwards. */
  public void add(Event event, Instant stated, boolean own) {
    if (!conformance.isOn()) {
      return;
    }
    boolean first = began == null;
    Instant time = Comparators.max(clock, stated);
    clock = time;
    began = first ? time : began;
    state = conformance.after(state, event, own);
    StepLabel label = state.diagram() < 0 ? null : conformance.labelOf(state.diagram(), event, own);
    StepPhase phase = StepPhase.of(event);
    String stepId = nullToEmpty(event.stepId());
    if (label == null || phase == StepPhase.OTHER) {
      return;
    } else if (phase == StepPhase.START) {
      if (!label.isUnknown() && open.size() < MOST_OPEN) {
        open.add(new Begun(label, stepId, time));
      }
      return;
    }
    Instant start = phase == StepPhase.WHOLE ? null : close(label, stepId);
    if (phase.finishes()) {
      boolean cancelled = Conformance.isCancelled(event);
      if (steps.size() < MOST_STEPS) {
        steps.add(new Ended(label, event.activityOrType(), start, time, cancelled, first));
      } else {
        further.add(cancelled ? ~label.number : label.number);
      }
    }
  }

  /** Drops the start of that run, or else the activity's oldest, and gives its time. */
  private @Nullable Instant close(StepLabel label, String stepId) {
    List<Begun> same = open.stream().filter(each -> each.label().equals(label)).toList();
    if (same.isEmpty()) {
      return null;
    }
    Begun found =
        same.stream().filter(each -> each.stepId().equals(stepId)).findFirst().orElse(same.get(0));
    open.remove(found);
    return found.time();
  }

  /** Aligns the steps so far, unless their variant has been. */
  public DiagramPath path(boolean completed) {
    if (state == null || state.diagram() < 0) {
      return DiagramPath.UNCHECKED;
    }
    DiagramCheck check = conformance.check(state.diagram());
    Boolean conforms = conformance.conforms(state, completed);
    // An engine arms a boundary event with its activity, and nobody stands there.
    Set<StepLabel> standing =
        open.stream()
            .map(Begun::label)
            .filter(label -> !completed && label.first().kind() != NodeKind.BOUNDARY_EVENT)
            .collect(toImmutableSet());
    PathWriter path = new PathWriter(check.diagram, steps, requireNonNull(began));
    further.forEachEntry(
        (number, count) ->
            path.count(check.labels.numbered(number < 0 ? ~number : number), number < 0, count));
    Alignment.Extent extent =
        !completed
            ? Alignment.Extent.RUNNING
            : state.cancelled() ? Alignment.Extent.CANCELLED : Alignment.Extent.WHOLE;
    Optional<Alignment> alignment =
        conforms == null
                || !further.isEmpty()
                || (extent == Alignment.Extent.WHOLE && !check.hasRun())
            ? Optional.empty()
            : check.aligner.of(new Alignment.Variant(path.labels(), standing, extent));
    return alignment.isPresent()
        ? path.aligned(alignment.get(), conforms)
        : path.unaligned(standing, conforms);
  }

  public void write(StateWriter out) {
    out.optional(state, (to, present) -> present.write(to));
    out.optional(began, StateWriter::time);
    out.time(clock);
    if (state == null || state.diagram() < 0) {
      return;
    }
    out.number(steps.size());
    for (Ended step : steps) {
      out.number(step.label().number);
      out.text(step.activity());
      out.optional(step.start(), StateWriter::time);
      out.time(step.end());
      out.flag(step.cancelled());
      out.flag(step.first());
    }
    out.number(open.size());
    for (Begun step : open) {
      out.number(step.label().number);
      out.text(step.stepId());
      out.time(step.time());
    }
    out.number(further.elementSet().size());
    further.forEachEntry(
        (number, count) -> {
          out.number(number);
          out.number(count);
        });
  }

  public void read(StateReader in) {
    state = in.optional(ConformanceState::read);
    began = in.optional(StateReader::time);
    clock = in.time();
    if (state == null || state.diagram() < 0) {
      return;
    }
    StepLabels labels = conformance.check(state.diagram()).labels;
    for (int left = in.count(); left > 0; left--) {
      steps.add(
          new Ended(
              labels.numbered(in.count()),
              in.text(),
              in.optional(StateReader::time),
              in.time(),
              in.flag(),
              in.flag()));
    }
    for (int left = in.count(); left > 0; left--) {
      open.add(new Begun(labels.numbered(in.count()), in.text(), in.time()));
    }
    for (int left = in.count(); left > 0; left--) {
      further.add(in.count(), in.count());
    }
  }
}
