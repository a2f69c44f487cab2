package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.graph.ElementOrder;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The nodes of one graph from left to right, with boundary events as parts of their activities. */
final class FlowOrder {
  private final Map<String, FlowNode> nodes = new LinkedHashMap<>();
  private final ListMultimap<String, FlowNode> attached = ArrayListMultimap.create();
  private final Map<String, String> hosts = new HashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();
  private final List<FlowNode> ordered = new ArrayList<>();
  private final List<SequenceFlow> flows;

  FlowOrder(List<FlowNode> all, List<SequenceFlow> flows) {
    this.flows = flows;
    all.forEach(node -> nodes.put(node.id(), node));
    for (FlowNode node : all) {
      FlowNode host = nodes.get(node.attachedTo());
      if (host != null && host.attachedTo().isEmpty() && node.kind() == NodeKind.BOUNDARY_EVENT) {
        attached.put(host.id(), node);
        hosts.put(node.id(), host.id());
      }
    }
    MutableGraph<String> graph =
        GraphBuilder.directed()
            .allowsSelfLoops(true)
            .incidentEdgeOrder(ElementOrder.<String>stable())
            .build();
    all.forEach(node -> graph.addNode(host(node.id())));
    flows.forEach(flow -> graph.putEdge(host(flow.source()), host(flow.target())));
    List<String> roots =
        graph.nodes().stream().sorted(comparing(id -> graph.inDegree(id) > 0)).toList();
    // Backwards, this order has a flow point left only if it closes a loop.
    Traverser.forGraph(graph).depthFirstPostOrder(roots).forEach(id -> ordered.add(node(id)));
    Collections.reverse(ordered);
    for (FlowNode node : ordered) {
      int before =
          graph.predecessors(node.id()).stream()
              .mapToInt(id -> columns.getOrDefault(id, -1))
              .max()
              .orElse(-1);
      columns.put(node.id(), before + 1);
    }
  }

  /** Without the boundary events. */
  List<FlowNode> nodes() {
    return ordered;
  }

  List<SequenceFlow> flows() {
    return flows;
  }

  FlowNode node(String id) {
    return requireNonNull(nodes.get(id));
  }

  List<FlowNode> attachedTo(String id) {
    return attached.get(id);
  }

  /** The activity of a boundary event, or else the node itself. */
  String host(String id) {
    return hosts.getOrDefault(id, id);
  }

  int column(String id) {
    return requireNonNull(columns.get(host(id)));
  }

  boolean leadsBack(SequenceFlow flow) {
    return column(flow.target()) <= column(flow.source());
  }

  /** A measure of the work of a layout in layers, which gives a line a node in each it crosses. */
  int effort() {
    return ordered.size()
        + flows.stream()
            .mapToInt(flow -> 1 + Math.abs(column(flow.target()) - column(flow.source())))
            .sum();
  }
}
