package dev.procession.engine.model.filter;

import com.google.common.collect.Lists;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.Diagram;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what the IDs of some diagrams stand for. The newest that has an ID decides. */
public record DiagramWords(List<Diagram> diagrams) {
  private Stream<FlowGraph> graphs() {
    return Lists.reverse(diagrams).stream()
        .flatMap(each -> each.file().processes().stream())
        .map(BpmnProcess::graph);
  }

  private Optional<FlowNode> findNode(String id) {
    return graphs().flatMap(FlowGraph::allNodes).filter(each -> each.id().equals(id)).findFirst();
  }

  private Optional<SequenceFlow> findFlow(String id) {
    return graphs().flatMap(FlowGraph::allFlows).filter(each -> each.id().equals(id)).findFirst();
  }

  String node(String id) {
    return findNode(id).map(FlowNode::words).orElse(id);
  }

  String flow(String id) {
    return findFlow(id)
        .map(flow -> "from " + node(flow.source()) + " to " + node(flow.target()))
        .orElse("along " + id);
  }

  String definition(String id) {
    return diagrams.stream()
        .filter(each -> each.definition().equals(id))
        .findFirst()
        .map(Diagram::title)
        .orElse("Definition " + id);
  }

  /** Those of a node, or of a flow's two ends. */
  public List<String> activities(String id) {
    return findFlow(id)
        .map(flow -> Stream.of(flow.source(), flow.target()))
        .orElseGet(() -> Stream.of(id))
        .flatMap(each -> findNode(each).stream())
        .map(FlowNode::label)
        .toList();
  }
}
