package dev.procession.engine.conformance;

import dev.procession.engine.bpmn.FlowNode;
import java.util.List;

/** The nodes that a step may belong to. It is equal only to itself. Immutable. */
final class StepLabel {
  final int number;

  /** Empty for an activity that the diagram does not have. */
  final List<FlowNode> nodes;

  /** Empty too where the steps of its nodes are not checked. */
  final List<NetTransition> transitions;

  StepLabel(int number, List<FlowNode> nodes, List<NetTransition> transitions) {
    this.number = number;
    this.nodes = nodes;
    this.transitions = transitions;
  }

  boolean isUnknown() {
    return nodes.isEmpty();
  }

  /** Whether its steps fit anywhere, as those of a join or a sub-process do. */
  boolean isUnchecked() {
    return transitions.isEmpty() && !isUnknown();
  }

  /** Where a step counts as long as nothing tells its nodes apart. */
  FlowNode first() {
    return transitions.isEmpty() ? nodes.get(0) : transitions.get(0).done();
  }
}
