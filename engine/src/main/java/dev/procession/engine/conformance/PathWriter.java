package dev.procession.engine.conformance;

import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.conformance.AlignmentSearch.Move;
import dev.procession.engine.conformance.DiagramWalk.Ended;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.map.Trace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts one instance's steps and times on the alignment of its variant. For one use. */
final class PathWriter {
  private final Diagram diagram;
  private final Instant began;

  /** The steps that are aligned, and the others. */
  private final List<Ended> checked = new ArrayList<>();

  private final List<Ended> others = new ArrayList<>();
  private final Trace trace = new Trace(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  private final List<Deviation> deviations = new ArrayList<>();
  private final Set<String> recorded = new HashSet<>();

  PathWriter(Diagram diagram, List<Ended> steps, Instant began) {
    this.diagram = diagram;
    this.began = began;
    steps.forEach(
        step ->
            (step.cancelled() || step.label().transitions.isEmpty() ? others : checked).add(step));
  }

  List<StepLabel> labels() {
    return checked.stream().map(Ended::label).toList();
  }

  void count(StepLabel label, boolean cancelled, int times) {
    for (int done = 0; done < times && !label.isUnknown(); done++) {
      count(label.first(), cancelled);
    }
  }

  private void count(FlowNode node, boolean cancelled) {
    recorded.add(node.id());
    if (cancelled && node.kind() == NodeKind.BOUNDARY_EVENT) {
      mark(DiagramMark.ARMED, node.id());
      return;
    }
    mark(DiagramMark.ELEMENT, node.id());
    if (cancelled) {
      mark(DiagramMark.CANCELLED, node.id());
    }
  }

  private void mark(DiagramMark kind, String name) {
    trace.counted().add(kind.of(name));
  }

  DiagramPath aligned(Alignment alignment, @Nullable Boolean conforms) {
    List<String> passed = new ArrayList<>();
    int next = 0;
    for (Move move : alignment.moves()) {
      NetTransition transition = move.transition();
      if (transition == null) {
        Ended step = checked.get(next++);
        add(step, step.label().first(), null);
        deviate(Deviation.Kind.EXTRA, step.activity(), step.label().first().id(), step.end());
        continue;
      }
      transition.flows.forEach(flow -> mark(DiagramMark.FLOW, flow));
      if (move.deviates()) {
        FlowNode task = transition.done();
        deviate(
            Deviation.Kind.SKIPPED,
            task.label(),
            task.id(),
            next < checked.size() ? checked.get(next).end() : null);
        continue;
      }
      passed.addAll(transition.passes);
      if (move.step() >= 0) {
        Ended step = checked.get(next++);
        add(step, transition.done(), arrival(step, alignment.after()[move.step()]));
      }
    }
    addOthers();
    // Where the log has no steps of a gateway or an event, the run tells how often it was passed.
    passed.stream()
        .filter(id -> !recorded.contains(id))
        .forEach(id -> mark(DiagramMark.ELEMENT, id));
    alignment.standing().stream()
        .map(FlowNode::id)
        .sorted()
        .forEach(id -> mark(DiagramMark.STANDING, id));
    return finish(conforms, deviations.size());
  }

  DiagramPath unaligned(Set<StepLabel> standing, @Nullable Boolean conforms) {
    checked.forEach(step -> add(step, step.label().first(), null));
    addOthers();
    standing.forEach(label -> mark(DiagramMark.STANDING, label.first().id()));
    return finish(conforms, Boolean.TRUE.equals(conforms) ? Integer.valueOf(0) : null);
  }

  private void addOthers() {
    for (Ended step : others) {
      if (!step.label().isUnknown()) {
        add(step, step.label().first(), null);
      } else if (!step.cancelled()) {
        mark(DiagramMark.UNKNOWN, step.activity());
        deviate(Deviation.Kind.EXTRA, step.activity(), null, step.end());
      }
    }
  }

  private DiagramPath finish(@Nullable Boolean conforms, @Nullable Integer count) {
    if (!diagram.definition().isEmpty()) {
      mark(DiagramMark.DEFINITION, diagram.definition());
    }
    deviations.sort(
        Comparator.comparing(Deviation::time, Comparator.nullsLast(Comparator.naturalOrder())));
    return new DiagramPath(diagram, conforms, count, deviations, trace);
  }

  private @Nullable Instant arrival(Ended step, int after) {
    if (after >= 0) {
      return checked.get(after).end();
    }
    return after == Alignment.BEGINNING && !step.first() ? began : null;
  }

  /** A step's time at its node runs from the instance's arrival there or from its own start. */
  private void add(Ended step, FlowNode node, @Nullable Instant arrival) {
    count(node, step.cancelled());
    Instant start = step.start();
    Instant since = arrival == null || (start != null && start.isBefore(arrival)) ? start : arrival;
    // The time of a sub-process is that of what lies in it.
    if (since != null && (node.isTask() || node.kind() == NodeKind.INTERMEDIATE_CATCH_EVENT)) {
      trace.timed().add(DiagramMark.ELEMENT.of(node.id()));
      trace.seconds().add(Seconds.between(since, step.end()));
    }
  }

  private void deviate(
      Deviation.Kind kind, String activity, @Nullable String element, @Nullable Instant time) {
    mark(kind.mark(), activity);
    deviations.add(new Deviation(kind, activity, element, time));
  }
}
