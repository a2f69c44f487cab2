package dev.procession.web.bpmn;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.util.ArrayList;
import java.util.List;

/** Finds a way with right angles for a line that has none: the best of a few simple ones. */
final class Router {
  private static final double GAP = 18;
  private static final int MOST_EXPANDED = 50;

  private final Obstacles obstacles = new Obstacles();

  private final List<Bounds> expanded = new ArrayList<>();

  /** Keeps clear of these nodes where it can. */
  Router(List<Scene.Placed> nodes) {
    for (Scene.Placed node : nodes) {
      if (!node.expanded()) {
        obstacles.add(node.shape().bounds(), 10);
      } else if (expanded.size() < MOST_EXPANDED) {
        expanded.add(node.shape().bounds());
      }
    }
  }

  List<Point> route(Outline source, Outline target) {
    List<List<Point>> ways = ways(source.box(), target.box());
    if (source.form() == Outline.Form.BOUNDARY) {
      ways.removeIf(way -> way.get(0).y() < source.box().bottom() - 1);
    }
    List<Bounds> foreign =
        expanded.stream()
            .filter(
                box -> !box.contains(source.box().centre()) || !box.contains(target.box().centre()))
            .toList();
    List<Point> best = ways.get(0);
    double least = Double.MAX_VALUE;
    for (List<Point> way : ways) {
      double cost = 40.0 * way.size();
      for (int index = 1; index < way.size() && cost < least; index++) {
        Point from = way.get(index - 1);
        Point to = way.get(index);
        Bounds part = Bounds.between(from, to).grown(1);
        cost += from.distance(to) / 2 + obstacles.cost(part);
        for (Bounds box : foreign) {
          cost += 10 * box.overlap(part);
        }
      }
      if (cost < least) {
        least = cost;
        best = way;
      }
    }
    obstacles.addLine(best, 0.5);
    return best;
  }

  private static List<List<Point>> ways(Bounds from, Bounds to) {
    List<List<Point>> ways = new ArrayList<>();
    if (from.equals(to)) {
      Point start = from.at(0.5, 1);
      Point end = from.at(1, 0.5);
      Point corner = from.at(1, 1).plus(GAP, GAP);
      ways.add(List.of(start, start.plus(0, GAP), corner, end.plus(GAP, 0), end));
      return ways;
    }
    boolean forward = to.centre().x() >= from.centre().x();
    int down = to.centre().y() >= from.centre().y() ? 1 : 0;
    Point out = from.at(forward ? 1 : 0, 0.5);
    Point in = to.at(forward ? 0 : 1, 0.5);
    Point leaves = from.at(0.5, down);
    Point enters = to.at(0.5, 1 - down);
    double step = forward ? GAP : -GAP;
    if (Math.abs(out.y() - in.y()) < 1) {
      ways.add(List.of(out, in));
    } else {
      ways.add(List.of(leaves, new Point(leaves.x(), in.y()), in));
      ways.add(List.of(out, new Point(enters.x(), out.y()), enters));
      for (double x : new double[] {(out.x() + in.x()) / 2, out.x() + step, in.x() - step}) {
        ways.add(List.of(out, new Point(x, out.y()), new Point(x, in.y()), in));
      }
      ways.add(
          Math.abs(leaves.x() - enters.x()) < 1
              ? List.of(leaves, enters)
              : across(leaves, (leaves.y() + enters.y()) / 2, enters));
    }
    Bounds both = from.union(to);
    for (double gap : new double[] {26, 42, 58, 90, 130}) {
      ways.add(across(from.at(0.5, 1), both.bottom() + gap, to.at(0.5, 1)));
      ways.add(across(from.at(0.5, 0), both.y() - gap, to.at(0.5, 0)));
      for (double y : new double[] {from.bottom() + gap, from.y() - gap}) {
        Point start = from.at(0.5, y > from.y() ? 1 : 0);
        List<Point> way = new ArrayList<>(across(start, y, in.plus(-step, 0)));
        way.add(in);
        ways.add(way);
      }
    }
    return ways;
  }

  private static List<Point> across(Point start, double y, Point end) {
    return List.of(start, new Point(start.x(), y), new Point(end.x(), y), end);
  }
}
