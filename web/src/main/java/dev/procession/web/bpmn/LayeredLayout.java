package dev.procession.web.bpmn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.elk.alg.layered.options.EdgeLabelSideSelection;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.NodeLabelPlacement;
import org.eclipse.elk.core.options.PortAlignment;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays out one graph from left to right with ELK. For one use. */
final class LayeredLayout {
  /** The room of each boundary event on its activity's lower edge. */
  static final double BOUNDARY_STEP = 76;

  /** Above this effort, fewer orders are tried to avoid crossings. */
  private static final int CAREFUL = 700;

  private final FlowOrder order;
  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final Map<String, ElkNode> nodes = new LinkedHashMap<>();
  private final Map<String, ElkPort> boundaries = new HashMap<>();
  private final Multiset<String> leaving = HashMultiset.create();
  private final Multiset<String> entering = HashMultiset.create();
  private final Set<String> loopTargets = new HashSet<>();

  LayeredLayout(FlowOrder order) {
    this.order = order;
    graph.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
    graph.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
    graph.setProperty(CoreOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
    graph.setProperty(CoreOptions.PADDING, new ElkPadding(0));
    // So narrow that unconnected parts, such as event sub-processes, lie below each other.
    graph.setProperty(CoreOptions.ASPECT_RATIO, 0.01);
    graph.setProperty(CoreOptions.SPACING_COMPONENT_COMPONENT, 44.0);
    graph.setProperty(CoreOptions.SPACING_NODE_NODE, 40.0);
    graph.setProperty(CoreOptions.SPACING_EDGE_NODE, 26.0);
    graph.setProperty(CoreOptions.SPACING_EDGE_EDGE, 22.0);
    graph.setProperty(CoreOptions.SPACING_PORT_PORT, 0.0);
    graph.setProperty(CoreOptions.SPACING_NODE_SELF_LOOP, 24.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 54.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 22.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 14.0);
    graph.setProperty(LayeredOptions.EDGE_LABELS_SIDE_SELECTION, EdgeLabelSideSelection.ALWAYS_UP);
    graph.setProperty(LayeredOptions.THOROUGHNESS, order.effort() <= CAREFUL ? 10 : 2);
  }

  /** Where the boundary event of an index lies on an activity. */
  static Bounds boundary(Bounds host, int index) {
    return Bounds.around(host.at(1, 1).plus(-26 - BOUNDARY_STEP * index, 0), 36, 36);
  }

  Arrangement arrange(Map<String, Bounds> sizes) {
    order.nodes().forEach(node -> add(node, requireNonNull(sizes.get(node.id()))));
    for (SequenceFlow flow : order.flows()) {
      if (order.leadsBack(flow)) {
        loopTargets.add(flow.target());
      } else {
        leaving.add(flow.source());
        entering.add(flow.target());
      }
    }
    List<ElkEdge> edges = order.flows().stream().map(this::connect).toList();
    new RecursiveGraphLayoutEngine().layout(graph, new BasicProgressMonitor());
    Arrangement result = new Arrangement();
    nodes.forEach((id, node) -> result.shapes().put(id, bounds(node)));
    for (int index = 0; index < edges.size(); index++) {
      SequenceFlow flow = order.flows().get(index);
      ElkEdge edge = edges.get(index);
      List<Point> way =
          ElkUtil.createVectorChain(edge.getSections().get(0)).stream()
              .map(point -> new Point(point.x, point.y))
              .toList();
      Bounds label = edge.getLabels().isEmpty() ? null : bounds(edge.getLabels().get(0));
      result
          .edges()
          .put(flow.id(), Plane.Edge.of(order.leadsBack(flow) ? Lists.reverse(way) : way, label));
    }
    return result;
  }

  private void add(FlowNode node, Bounds size) {
    ElkNode box = ElkGraphUtil.createNode(graph);
    box.setDimensions(size.width(), size.height());
    // Each line has a port of its own, so that none is joined with another. Those of an event or a
    // gateway all lie in the middle of their side.
    boolean isActivity = Outline.of(node, size).form() == Outline.Form.RECTANGLE;
    box.setProperty(
        CoreOptions.PORT_ALIGNMENT_DEFAULT,
        isActivity ? PortAlignment.DISTRIBUTED : PortAlignment.CENTER);
    box.setProperty(
        CoreOptions.PORT_CONSTRAINTS,
        order.attachedTo(node.id()).isEmpty()
            ? PortConstraints.FIXED_SIDE
            : PortConstraints.FIXED_POS);
    box.setProperty(CoreOptions.PRIORITY, node.triggeredByEvent() ? 0 : 1);
    nodes.put(node.id(), box);
    if (!isActivity && !node.name().isEmpty()) {
      box.setProperty(CoreOptions.NODE_LABELS_PLACEMENT, NodeLabelPlacement.outsideBottomCenter());
      measure(ElkGraphUtil.createLabel("name", box), node.name());
    }
    List<FlowNode> events = order.attachedTo(node.id());
    for (int index = 0; index < events.size(); index++) {
      Bounds place = boundary(size, index);
      ElkPort port = port(box, PortSide.SOUTH, place.at(0, 0));
      port.setDimensions(place.width(), place.height());
      port.setProperty(CoreOptions.PORT_BORDER_OFFSET, -place.height() / 2);
      measure(ElkGraphUtil.createLabel("name", port), events.get(index).name());
      boundaries.put(events.get(index).id(), port);
    }
  }

  /** A flow that leads back is laid out reversed, and goes over the top of its nodes. */
  private ElkEdge connect(SequenceFlow flow) {
    ElkEdge edge;
    if (order.leadsBack(flow)) {
      PortSide side = loopTargets.contains(flow.source()) ? PortSide.SOUTH : PortSide.NORTH;
      edge =
          ElkGraphUtil.createSimpleEdge(
              port(flow.target(), PortSide.NORTH), port(flow.source(), side));
    } else {
      // A line from a split straight to a merge goes round the others.
      boolean apart = leaving.count(flow.source()) > 1 && entering.count(flow.target()) > 1;

      edge =
          ElkGraphUtil.createSimpleEdge(
              port(flow.source(), PortSide.EAST), port(flow.target(), PortSide.WEST));
      edge.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, apart ? 1 : 10);
    }
    if (!flow.name().isEmpty()) {
      measure(ElkGraphUtil.createLabel("name", edge), flow.name());
    }
    return edge;
  }

  private ElkPort port(String id, PortSide side) {
    ElkPort event = boundaries.get(id);
    if (event != null) {
      return event;
    }
    ElkNode node = requireNonNull(nodes.get(id));
    Bounds box = bounds(node);
    Point place =
        switch (side) {
          case NORTH -> box.at(0.5, 0);
          case SOUTH -> box.at(order.attachedTo(id).isEmpty() ? 0.5 : 0.1, 1);
          case EAST -> box.at(1, 0.5);
          default -> box.at(0, 0.5);
        };
    return port(node, side, place);
  }

  private static ElkPort port(ElkNode node, PortSide side, Point place) {
    ElkPort port = ElkGraphUtil.createPort(node);
    port.setProperty(CoreOptions.PORT_SIDE, side);
    port.setLocation(place.x(), place.y());
    return port;
  }

  private static void measure(ElkLabel label, String name) {
    Bounds box = Lettering.beside(name).box();
    label.setDimensions(box.width(), box.height());
  }

  private static Bounds bounds(ElkShape shape) {
    return new Bounds(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
  }
}
