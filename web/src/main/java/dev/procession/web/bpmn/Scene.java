package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.procession.engine.bpmn.Artifact;
import dev.procession.engine.bpmn.Association;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which elements of a file a plane shows, and where. It mends what tools leave out or get wrong:
 * sizes, shapes, and the ways of lines. For one thread.
 */
final class Scene {
  /** A line that ends farther from its shape was drawn for another place. */
  private static final double REACH = 40;

  /** So many are looked at for the heading of each other. */
  private static final int MOST_LANES = 500;

  private final List<Placed> nodes = new ArrayList<>();
  private final List<SequenceFlow> flows = new ArrayList<>();
  private final Map<Artifact, Plane.Shape> artifacts = new LinkedHashMap<>();
  private final Map<String, Outline> outlines = new HashMap<>();
  private final Set<String> seenProcesses = new HashSet<>();
  private final Set<String> hidden = new HashSet<>();
  private final Map<String, FlowGraph> processes = new HashMap<>();
  private final Obstacles shapes = new Obstacles();
  private final List<Bounds> lanes;
  private final Plane plane;
  private final Router router;

  /** A node and its shape. It is {@code expanded} if its content is drawn in it. */
  record Placed(FlowNode node, Plane.Shape shape, boolean expanded, boolean isMain) {}

  /** All nodes of {@code main} are shown, and beside them whatever else the plane has. */
  Scene(BpmnFile file, FlowGraph main, Plane plane, boolean withOtherProcesses) {
    this.plane = plane;
    file.processes().forEach(process -> processes.put(process.id(), process.graph()));
    add(main, true);
    for (BpmnProcess process : file.processes()) {
      if (withOtherProcesses && seenProcesses.add(process.id())) {
        add(process.graph(), false);
      }
    }
    nodes.stream()
        .filter(each -> !each.expanded())
        .forEach(each -> shapes.add(each.shape().bounds(), 1));
    for (Artifact artifact : file.artifacts()) {
      Plane.Shape shape = plane.shapes().get(artifact.id());
      if (shape != null && hasSize(shape) && !isHidden(artifact, shape)) {
        Outline outline = new Outline(shape.bounds(), Outline.Form.RECTANGLE);
        if (outlines.putIfAbsent(artifact.id(), outline) == null) {
          artifacts.put(artifact, shape);
        }
      }
    }
    addMissing(main);
    router = new Router(nodes);
    lanes =
        artifacts.entrySet().stream()
            .filter(each -> each.getKey().kind() == Artifact.Kind.LANE)
            .map(each -> each.getValue().bounds())
            .limit(MOST_LANES)
            .toList();
  }

  /** Each before those inside it. */
  List<Placed> nodes() {
    return nodes;
  }

  Map<Artifact, Plane.Shape> artifacts() {
    return artifacts;
  }

  List<SequenceFlow> flows() {
    return flows.stream()
        .filter(flow -> outlines.containsKey(flow.source()) && outlines.containsKey(flow.target()))
        .distinct()
        .toList();
  }

  /** Whether a pool is more than a black box. */
  boolean holdsAnything(Bounds pool) {
    return shapes.cost(pool) > 0 || lanes.stream().anyMatch(lane -> pool.contains(lane.centre()));
  }

  /** The breadth of a pool's or a lane's heading, which ends where the lanes in it begin. */
  double headerOf(Plane.Shape band) {
    Bounds box = band.bounds();
    boolean horizontal = ArtifactStrokes.isHorizontal(band);
    return lanes.stream()
        .filter(lane -> box.contains(lane.centre()))
        .mapToDouble(lane -> horizontal ? lane.x() - box.x() : lane.y() - box.y())
        .filter(indent -> indent >= 12 && indent <= 60)
        .min()
        .orElse(ArtifactStrokes.HEADER);
  }

  Plane.Edge edge(String id) {
    return plane.edges().getOrDefault(id, Plane.Edge.of(List.of(), null));
  }

  List<Point> way(SequenceFlow flow) {
    Outline source = requireNonNull(outlines.get(flow.source()));
    Outline target = requireNonNull(outlines.get(flow.target()));
    List<Point> way = edge(flow.id()).waypoints();
    boolean joins =
        !way.isEmpty()
            && source.box().grown(REACH).contains(way.get(0))
            && target.box().grown(REACH).contains(way.get(way.size() - 1));
    return joins ? cut(way, source, target) : router.route(source, target);
  }

  /** Empty where it is not shown. */
  List<Point> way(Association line) {
    Outline source = outlines.get(line.source());
    Outline target = outlines.get(line.target());
    List<Point> way = edge(line.id()).waypoints();
    boolean isMessage = line.kind() == Association.Kind.MESSAGE_FLOW;
    if (!way.isEmpty()) {
      boolean isHidden = hidden.contains(line.source()) || hidden.contains(line.target());
      return isHidden && !isMessage && (source == null || target == null)
          ? List.of()
          : cut(way, source, target);
    } else if (source == null || target == null) {
      return List.of();
    }
    return line.kind() != Association.Kind.UNDIRECTED || source.form() == Outline.Form.BOUNDARY
        ? router.route(source, target)
        : cut(List.of(source.box().centre(), target.box().centre()), source, target);
  }

  private static List<Point> cut(List<Point> way, @Nullable Outline from, @Nullable Outline to) {
    List<Point> cut = from == null ? way : Lists.reverse(from.cutEnd(Lists.reverse(way)));
    return to == null ? cut : to.cutEnd(cut);
  }

  private void add(FlowGraph graph, boolean isMain) {
    flows.addAll(graph.flows());
    for (FlowNode node : graph.nodes()) {
      Plane.Shape shape = plane.shapes().get(node.id());
      if (shape != null && !outlines.containsKey(node.id())) {
        Bounds usual = Outline.usualSize(node).moved(shape.bounds().x(), shape.bounds().y());
        add(node, hasSize(shape) ? shape : shape.at(usual), isMain);
      }
    }
  }

  private void add(FlowNode node, Plane.Shape shape, boolean isMain) {
    FlowGraph content = processes.getOrDefault(node.calls(), FlowGraph.EMPTY);
    content = node.calls().isEmpty() ? node.content() : content;
    boolean expanded = isExpanded(content, shape);
    nodes.add(new Placed(node, shape, expanded, isMain));
    outlines.put(node.id(), Outline.of(node, shape.bounds()));
    if (expanded && (node.calls().isEmpty() || seenProcesses.add(node.calls()))) {
      add(content, false);
    } else if (!node.content().nodes().isEmpty()) {
      hidden.add(node.id());
      node.content().allNodes().forEach(each -> hidden.add(each.id()));
    }
  }

  /**
   * Goes by where the content lies, since some tools omit the flag or always deny it, and others
   * keep the shapes of what is collapsed.
   */
  private boolean isExpanded(FlowGraph content, Plane.Shape shape) {
    if (content.nodes().isEmpty()) {
      return Boolean.TRUE.equals(shape.expanded()) && shape.bounds().height() > 100;
    }
    List<Bounds> inner =
        content.nodes().stream()
            .map(node -> plane.shapes().get(node.id()))
            .filter(Objects::nonNull)
            .map(Plane.Shape::bounds)
            .toList();
    Bounds room = shape.bounds().grown(2);
    long within =
        inner.stream()
            .filter(box -> room.contains(box.at(0, 0)) && room.contains(box.at(1, 1)))
            .filter(box -> box.width() < shape.bounds().width())
            .count();
    return Boolean.FALSE.equals(shape.expanded())
        ? within > 1 && within == inner.size()
        : within > 0 && within * 2 >= inner.size();
  }

  /** A boundary event goes onto its activity, and any other node into a row below the drawing. */
  private void addMissing(FlowGraph main) {
    Bounds all =
        outlines.values().stream()
            .map(Outline::box)
            .reduce(Bounds::union)
            .orElse(new Bounds(0, 0, 0, 0));
    Point next = all.at(0, 1).plus(80, 90);
    Multiset<String> attached = HashMultiset.create();
    for (FlowNode node : main.nodes().stream().sorted(comparing(FlowNode::attachedTo)).toList()) {
      int earlier = attached.add(node.attachedTo(), 1);
      if (!outlines.containsKey(node.id())) {
        Outline host = node.attachedTo().isEmpty() ? null : outlines.get(node.attachedTo());
        Point centre = host == null ? next : host.box().at(1, 1).plus(-20 - 40 * earlier, 0);
        Bounds size = Outline.usualSize(node);
        add(node, Plane.Shape.of(Bounds.around(centre, size.width(), size.height())), true);
        next = next.plus(host == null ? 190 : 0, 0);
      }
    }
  }

  /** Some tools save an empty pool that they never show, and that lies behind the real ones. */
  private boolean isHidden(Artifact artifact, Plane.Shape shape) {
    return artifact.kind() == Artifact.Kind.POOL
        ? !artifact.owner().isEmpty()
            && !processes.containsKey(artifact.owner())
            && shapes.cost(shape.bounds()) > 0
        : hidden.contains(artifact.owner());
  }

  private static boolean hasSize(Plane.Shape shape) {
    return shape.bounds().width() >= 8 && shape.bounds().height() >= 8;
  }
}
