package dev.procession.web.bpmn;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.procession.engine.bpmn.Artifact;
import dev.procession.engine.bpmn.Association;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Lays out a process that its file does not draw, with its pool, its lanes and its sub-processes
 * expanded. For one thread.
 */
final class AutoLayout {
  /** ELK recurses along a path, and takes more than linear time. */
  private static final int MOST_NODES = 400;

  private static final int MOST_EFFORT = 2500;

  private final BpmnFile file;
  private final ListMultimap<String, Artifact> lanes = ArrayListMultimap.create();
  private final ListMultimap<String, Association> associations = ArrayListMultimap.create();

  /** Shared by all graphs of the file. */
  private int effortLeft = 2 * MOST_EFFORT;

  AutoLayout(BpmnFile file) {
    this.file = file;
    file.artifacts().stream()
        .filter(each -> each.kind() == Artifact.Kind.LANE && !each.id().isEmpty())
        .forEach(lane -> lanes.put(lane.owner(), lane));
    file.associations().forEach(each -> associations.put(each.source(), each));
  }

  /** Of the process or the sub-process of an ID. */
  Plane of(String id, FlowGraph graph) {
    Arrangement content = arrange(id, graph);
    Arrangement all = new Arrangement();
    boolean hasLanes = lanes.containsKey(id);
    Point margin = hasLanes ? new Point(0, 0) : new Point(50, 40);
    all.include(content, margin.plus(ArtifactStrokes.HEADER, 0));
    Bounds extent = all.extent();
    Bounds pool = new Bounds(0, 0, extent.width() + margin.x(), extent.height() + margin.y() * 1.5);
    file.artifacts().stream()
        .filter(each -> each.kind() == Artifact.Kind.POOL && each.owner().equals(id))
        .findFirst()
        .ifPresent(each -> all.shapes().put(each.id(), pool));
    return new Plane(Map.copyOf(Maps.transformValues(all.shapes(), Plane.Shape::of)), all.edges());
  }

  private Arrangement arrange(String id, FlowGraph graph) {
    FlowOrder order = new FlowOrder(graph.nodes(), lines(graph));
    Map<String, Arrangement> contents = new HashMap<>();
    Map<String, Bounds> sizes = new HashMap<>();
    for (FlowNode node : order.nodes()) {
      Bounds size = Outline.usualSize(node);
      if (!node.content().nodes().isEmpty()) {
        Arrangement content = arrange(node.id(), node.content());
        contents.put(node.id(), content);
        size =
            new Bounds(0, 0, content.extent().width() + 70, height(node.content(), content) + 70);
      }
      int events = order.attachedTo(node.id()).size();
      double least = events == 0 ? 0 : 70 + (events - 1) * LayeredLayout.BOUNDARY_STEP;
      sizes.put(node.id(), new Bounds(0, 0, Math.max(size.width(), least), size.height()));
    }
    Arrangement result;
    if (order.nodes().size() <= MOST_NODES && order.effort() <= Math.min(MOST_EFFORT, effortLeft)) {
      effortLeft -= order.effort();
      result = new LayeredLayout(order).arrange(sizes);
      new GatewayTips(order, result).use();
    } else {
      result = inColumns(order, sizes);
    }
    if (lanes.containsKey(id)) {
      result = new LaneLayout(lanes, order, result).arrange(id);
    }
    for (FlowNode node : order.nodes()) {
      Bounds box = result.shape(node.id());
      List<FlowNode> events = order.attachedTo(node.id());
      for (int index = 0; index < events.size(); index++) {
        result.shapes().put(events.get(index).id(), LayeredLayout.boundary(box, index));
      }
      result.include(
          contents.getOrDefault(node.id(), new Arrangement()), box.at(0, 0).plus(30, 40));
    }
    return result;
  }

  /** With the names that stand below its events and gateways. */
  private static double height(FlowGraph graph, Arrangement layout) {
    return graph.nodes().stream()
        .filter(node -> Outline.of(node, layout.shape(node.id())).form() != Outline.Form.RECTANGLE)
        .mapToDouble(
            node ->
                layout.shape(node.id()).bottom()
                    + Lettering.beside(node.name()).box().height()
                    - 10)
        .reduce(layout.extent().height(), Math::max);
  }

  /** The flows, and the associations that lead to compensating activities. */
  private List<SequenceFlow> lines(FlowGraph graph) {
    Set<String> ids = graph.nodes().stream().map(FlowNode::id).collect(toSet());
    Stream<SequenceFlow> compensations =
        graph.nodes().stream()
            .flatMap(node -> associations.get(node.id()).stream())
            .filter(each -> ids.contains(each.target()))
            .map(
                each ->
                    new SequenceFlow(each.id(), "", each.source(), each.target(), false, false));
    return Stream.concat(graph.flows().stream(), compensations).toList();
  }

  /** For a graph that is too large for better. The lines are left for {@link Scene} to find. */
  private static Arrangement inColumns(FlowOrder order, Map<String, Bounds> sizes) {
    Map<Integer, List<FlowNode>> columns = new TreeMap<>();
    for (FlowNode node : Lists.reverse(order.nodes())) {
      columns.computeIfAbsent(order.column(node.id()), key -> new ArrayList<>()).add(node);
    }
    Arrangement result = new Arrangement();
    double x = 0;
    for (List<FlowNode> column : columns.values()) {
      double y = 0;
      double width = 0;
      for (FlowNode node : column) {
        Bounds size = requireNonNull(sizes.get(node.id()));
        double height = Math.max(90, size.height());
        result.shapes().put(node.id(), size.moved(x, y + (height - size.height()) / 2));
        y += height + 60;
        width = Math.max(width, size.width());
      }
      x += width + 70;
    }
    return result;
  }
}
