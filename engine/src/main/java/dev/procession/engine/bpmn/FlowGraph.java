package dev.procession.engine.bpmn;

import java.util.List;
import java.util.stream.Stream;

/** What lies directly in a process or a sub-process, in the order of the file. */
public record FlowGraph(List<FlowNode> nodes, List<SequenceFlow> flows) {
  public static final FlowGraph EMPTY = new FlowGraph(List.of(), List.of());

  /** Its nodes, each followed by those inside it. */
  public Stream<FlowNode> allNodes() {
    return nodes.stream()
        .flatMap(node -> Stream.concat(Stream.of(node), node.content().allNodes()));
  }

  public Stream<SequenceFlow> allFlows() {
    return Stream.concat(flows.stream(), allNodes().flatMap(node -> node.content().flows.stream()));
  }
}
