package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The centres at which a label or a badge of some size may stand, the best first. */
@FunctionalInterface
interface Places {
  List<Point> of(double width, double height);

  /** Below a small shape, or else above or beside it. */
  static Places around(Bounds box) {
    return (width, height) -> {
      double across = width / 2 + 4;
      double down = height / 2 + 4;
      return List.of(
          box.at(0.5, 1).plus(0, down),
          box.at(0.5, 0).plus(0, -down),
          box.at(0.5, 1).plus(across + 2, down - 2),
          box.at(0.5, 1).plus(-across - 2, down - 2),
          box.at(0.5, 0).plus(across + 2, 2 - down),
          box.at(0.5, 0).plus(-across - 2, 2 - down),
          box.at(1, 0.5).plus(across, 0),
          box.at(0, 0.5).plus(-across, 0),
          box.at(1, 0.5).plus(across, -down),
          box.at(0, 0.5).plus(-across, -down),
          box.at(1, 0.5).plus(across, down),
          box.at(0, 0.5).plus(-across, down));
    };
  }

  /** At the corners of an activity, just over its edge. */
  static Places atCorners(Bounds box) {
    return (width, height) -> {
      double across = width / 2 - 4;
      double down = height / 2 - 5;
      return List.of(
          box.at(1, 0).plus(-across, -down),
          box.at(0, 0).plus(across, -down),
          box.at(1, 1).plus(-across, down),
          box.at(0, 1).plus(across, down));
    };
  }

  /** Beside a line, near its start. */
  static Places beside(List<Point> way) {
    return (width, height) -> {
      List<Point> places = new ArrayList<>();
      for (int index = 1; index < Math.min(5, way.size()); index++) {
        Point from = way.get(index - 1);
        Point to = way.get(index);
        boolean level = Math.abs(to.x() - from.x()) >= Math.abs(to.y() - from.y());
        double near = ((level ? width : height) / 2 + 10) / Math.max(1, from.distance(to));
        for (double share : new double[] {Math.min(0.5, near), 0.5, Math.max(0.5, 1 - near)}) {
          Point on = from.towards(to, share);
          places.add(level ? on.plus(0, -height / 2 - 3) : on.plus(width / 2 + 5, 0));
          places.add(level ? on.plus(0, height / 2 + 3) : on.plus(-width / 2 - 5, 0));
        }
      }
      return places;
    };
  }

  /** By the longest parts of a line, at points that it shares with no other if it has such. */
  static Places along(List<Point> way, Predicate<Point> isShared) {
    return (width, height) -> {
      List<Point> own = new ArrayList<>();
      List<Point> shared = new ArrayList<>();
      List<Integer> longest =
          IntStream.range(1, way.size())
              .boxed()
              .sorted(comparing(index -> -way.get(index).distance(way.get(index - 1))))
              .limit(4)
              .toList();
      for (int index : longest) {
        Point from = way.get(index - 1);
        Point to = way.get(index);
        boolean level = Math.abs(to.x() - from.x()) >= Math.abs(to.y() - from.y());
        double right = level ? 0 : width / 2 + 2;
        double down = level ? -height / 2 - 3 : 0;
        // On a long line a figure stays near an end, so that it is seen with its node.
        double near = Math.min(0.5, 70 / Math.max(1, from.distance(to)));
        for (double share : new double[] {near, 1 - near, 0.5, 0.3, 0.7, 0.15, 0.85}) {
          Point on = from.towards(to, share);
          Collections.addAll(
              isShared.test(on) ? shared : own, on.plus(right, down), on.plus(-right, -down), on);
        }
      }
      return own.isEmpty() ? shared : own;
    };
  }
}
