package dev.procession.web.bpmn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets the branches of a gateway use its upper and lower tips, as modellers draw them. The layout
 * has them all leave to the right and then turn. For one use.
 */
final class GatewayTips {
  private final FlowOrder order;
  private final Arrangement layout;

  /** Whether lines leave or enter at a tip. None may serve both. */
  private final Map<Point, Boolean> leaves = new HashMap<>();

  GatewayTips(FlowOrder order, Arrangement layout) {
    this.order = order;
    this.layout = layout;
  }

  void use() {
    for (SequenceFlow flow : order.flows()) {
      List<Point> way = requireNonNull(layout.edges().get(flow.id())).waypoints();
      leaves.put(rounded(way.get(0)), true);
      leaves.put(rounded(way.get(way.size() - 1)), false);
    }
    for (SequenceFlow flow : order.flows()) {
      Plane.Edge edge = requireNonNull(layout.edges().get(flow.id()));
      if (!order.leadsBack(flow)) {
        List<Point> way = fromTip(flow.source(), edge.waypoints(), true, edge.label());
        way = Lists.reverse(fromTip(flow.target(), Lists.reverse(way), false, edge.label()));
        layout.edges().put(flow.id(), Plane.Edge.of(way, edge.label()));
      }
    }
  }

  private List<Point> fromTip(String id, List<Point> way, boolean leaving, @Nullable Bounds label) {
    if (order.node(id).kind().family() != NodeKind.Family.GATEWAY || way.size() < 4) {
      return way;
    }
    Bounds box = layout.shape(id);
    Point corner = new Point(box.centre().x(), way.get(2).y());
    Point tip = box.at(0.5, corner.y() > box.y() ? 1 : 0);
    if (box.grown(14).contains(corner)
        || (label != null && Bounds.between(way.get(0), way.get(1)).grown(8).overlap(label) > 0)
        || leaves.getOrDefault(rounded(tip), leaving) != leaving
        || isBlocked(id, Bounds.between(tip, corner).grown(6), leaving)
        || isBlocked(id, Bounds.between(corner, way.get(2)).grown(6), leaving)) {
      return way;
    }
    leaves.put(rounded(tip), leaving);
    return Stream.concat(Stream.of(tip, corner), way.stream().skip(3)).toList();
  }

  /** By another shape, or by a line that is no branch of this gateway and does more than cross. */
  private boolean isBlocked(String id, Bounds path, boolean leaving) {
    if (layout.shapes().entrySet().stream()
        .anyMatch(each -> !each.getKey().equals(id) && each.getValue().overlap(path) > 0)) {
      return true;
    }
    for (SequenceFlow flow : order.flows()) {
      List<Point> way = requireNonNull(layout.edges().get(flow.id())).waypoints();
      boolean isBranch = (leaving ? flow.source() : flow.target()).equals(id);
      for (int index = 1; index < way.size() && !isBranch; index++) {
        if (Bounds.between(way.get(index - 1), way.get(index)).grown(0.5).overlap(path) > 13
            || path.contains(way.get(index))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Point rounded(Point point) {
    return new Point(Math.rint(point.x() + 0.01), Math.rint(point.y() + 0.01));
  }
}
