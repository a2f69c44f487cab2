package dev.procession.web.map;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayerConstraint;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.SplineRoutingMode;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/**
 * Lays out graphs in layers, from top to bottom. A layout depends on the shape of the graph alone,
 * so a live map stands still while its counts change. Any thread may call it.
 */
@ApplicationScoped
class Layouts {
  static final int BOX_WIDTH = 176;
  static final int DOT = 24;

  private static final int LABEL_HEIGHT = 16;

  private final Cache<Set<Object>, Layout> cache =
      CacheBuilder.newBuilder().maximumSize(200).build();

  /** The ends of a path. */
  record Ends(String from, String to) {}

  /** Where something lies: a box by its top left corner, a label by its centre. */
  record Position(long x, long y) {}

  /** A path's curve, in the notation of SVG, and the place of its label. */
  record Curve(String data, Position label) {}

  record Layout(long width, long height, Map<String, Position> nodes, Map<Ends, Curve> curves) {}

  /**
   * Lays out activities and the paths between them, which come commonest first.
   *
   * @param heights of each activity's box
   * @param labelWidth the room that each path keeps free for its label
   */
  synchronized Layout of(Map<String, Integer> heights, List<Ends> paths, int labelWidth) {
    return cache
        .asMap()
        .computeIfAbsent(
            ImmutableSet.builder()
                .addAll(Map.copyOf(heights).entrySet())
                .addAll(paths)
                .add(labelWidth)
                .build(),
            shape -> compute(heights, paths, labelWidth));
  }

  private static Layout compute(Map<String, Integer> heights, List<Ends> paths, int labelWidth) {
    ElkNode graph = graph();
    Map<String, ElkNode> nodes = new LinkedHashMap<>();
    nodes.put(MapExcerpt.START, node(graph, DOT, DOT, LayerConstraint.FIRST_SEPARATE));
    for (String name : topToBottom(heights.keySet(), paths)) {
      int height = requireNonNull(heights.get(name));
      nodes.put(name, node(graph, BOX_WIDTH, height, LayerConstraint.NONE));
    }
    nodes.put(MapExcerpt.END, node(graph, DOT, DOT, LayerConstraint.LAST_SEPARATE));
    Map<Ends, ElkEdge> edges = new HashMap<>();
    for (Ends path : paths) {
      ElkEdge edge = ElkGraphUtil.createSimpleEdge(nodes.get(path.from()), nodes.get(path.to()));
      // The commoner a path, the more it matters that it is short and straight.
      int priority = paths.size() - edges.size();
      edge.setProperty(LayeredOptions.PRIORITY_SHORTNESS, priority);
      edge.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, priority);
      ElkLabel label = ElkGraphUtil.createLabel("count", edge);
      label.setDimensions(labelWidth, LABEL_HEIGHT);
      label.setProperty(CoreOptions.EDGE_LABELS_INLINE, true);
      edges.put(path, edge);
    }
    new RecursiveGraphLayoutEngine().layout(graph, new BasicProgressMonitor());
    return new Layout(
        Math.round(graph.getWidth()),
        Math.round(graph.getHeight()),
        Map.copyOf(Maps.transformValues(nodes, node -> position(node.getX(), node.getY()))),
        Map.copyOf(Maps.transformValues(edges, Layouts::curve)));
  }

  /** An order in which a path points up only if it closes a loop of commoner ones. */
  private static List<String> topToBottom(Set<String> activities, List<Ends> paths) {
    MutableGraph<String> downward = GraphBuilder.directed().build();
    activities.forEach(downward::addNode);
    for (Ends path : paths) {
      if (activities.contains(path.from())
          && activities.contains(path.to())
          && !Graphs.reachableNodes(downward, path.to()).contains(path.from())) {
        downward.putEdge(path.from(), path.to());
      }
    }
    return activities.stream()
        .sorted(comparing(name -> -Graphs.reachableNodes(downward, name).size()))
        .toList();
  }

  private static ElkNode graph() {
    ElkNode graph = ElkGraphUtil.createGraph();
    graph.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
    graph.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.MODEL_ORDER);
    graph.setProperty(CoreOptions.EDGE_ROUTING, EdgeRouting.SPLINES);
    graph.setProperty(CoreOptions.SEPARATE_CONNECTED_COMPONENTS, false);
    graph.setProperty(CoreOptions.PADDING, new ElkPadding(20));
    graph.setProperty(CoreOptions.SPACING_NODE_NODE, 24.0);
    graph.setProperty(CoreOptions.SPACING_EDGE_NODE, 18.0);
    graph.setProperty(CoreOptions.SPACING_EDGE_LABEL, 6.0);
    graph.setProperty(CoreOptions.SPACING_NODE_SELF_LOOP, 36.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 16.0);
    graph.setProperty(
        LayeredOptions.EDGE_ROUTING_SPLINES_MODE, SplineRoutingMode.CONSERVATIVE_SOFT);
    graph.setProperty(
        LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
    return graph;
  }

  private static ElkNode node(ElkNode graph, int width, int height, LayerConstraint layer) {
    ElkNode node = ElkGraphUtil.createNode(graph);
    node.setDimensions(width, height);
    node.setProperty(LayeredOptions.LAYERING_LAYER_CONSTRAINT, layer);
    return node;
  }

  /** The points after the first are cubic Bézier pieces, of which the last may be short of some. */
  private static Curve curve(ElkEdge edge) {
    List<String> points =
        ElkUtil.createVectorChain(edge.getSections().get(0)).stream()
            .map(point -> Math.round(point.x) + "," + Math.round(point.y))
            .toList();
    StringBuilder data = new StringBuilder("M" + points.get(0));
    for (List<String> piece : Lists.partition(points.subList(1, points.size()), 3)) {
      data.append(" ").append("LQC".charAt(piece.size() - 1)).append(String.join(" ", piece));
    }
    return new Curve(
        data.toString(),
        edge.getLabels().stream()
            .map(
                label ->
                    position(
                        label.getX() + label.getWidth() / 2, label.getY() + LABEL_HEIGHT / 2.0))
            .findFirst()
            .orElse(position(0, 0)));
  }

  private static Position position(double x, double y) {
    return new Position(Math.round(x), Math.round(y));
  }
}
