package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.engine.bpmn.FlowNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** One diagram under one model's names for its activities. Any thread may call it. */
public final class DiagramCheck {
  final Diagram diagram;
  final Net net;
  final StepLabels labels;
  final TokenGame game;
  final Aligner aligner;
  private final ActivityNames names;

  DiagramCheck(Diagram diagram, ActivityNames names) {
    this.diagram = diagram;
    this.names = names;
    net = diagram.net();
    labels = new StepLabels(net, names);
    game = new TokenGame(net);
    aligner = new Aligner(net);
  }

  /** The nodes of its process, and of those in its file that it calls. */
  public Collection<FlowNode> nodes() {
    return Collections.unmodifiableCollection(net.nodes.values());
  }

  /** One of those. */
  public FlowNode node(String id) {
    return requireNonNull(net.nodes.get(id));
  }

  /** Those that a step of an activity may belong to. */
  public List<FlowNode> nodesOf(String activity) {
    StepLabel label = labels.of(activity, activity);
    return label == null ? List.of() : label.nodes;
  }

  public Map<Approximation, Collection<FlowNode>> approximations() {
    return Collections.unmodifiableMap(net.approximations.asMap());
  }

  /**
   * Whether any run ends. If none does, the diagram is at fault, and no instance is blamed for it.
   */
  public boolean hasRun() {
    return aligner.hasRun();
  }

  /** What its author should mend in the diagram, in sentences. */
  public List<String> flaws() {
    List<String> flaws = new ArrayList<>();
    List<String> unconnected = diagram.process().unconnected();
    if (!unconnected.isEmpty()) {
      flaws.add(
          "The check leaves out '%s'%s, for a flow needs both its ends and a boundary event its activity."
              .formatted(
                  unconnected.get(0),
                  unconnected.size() == 1 ? "" : " and " + (unconnected.size() - 1) + " more"));
    }
    if (!hasRun()) {
      flaws.add(
          "No way through the diagram reaches its end, so a completed instance without a wrong step"
              + " stays undecided. Look for a parallel join that waits for a branch which is never taken.");
    }
    return flaws;
  }

  /** The model's names whose element this diagram does not have. */
  public Map<String, String> missingElements() {
    return Maps.filterValues(names.elements(), name -> labels.find(name, name).isUnknown());
  }
}
