package dev.procession.web.bpmn;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.util.List;

/** What is on a sheet already, so that a line or a label can keep clear of it. For one thread. */
final class Obstacles {
  /** The costs of covering a pixel. */
  static final double NAME = 12;

  static final double SHAPE = 4;
  static final double LINE = 3;

  /** What each place costs more than the one before it. */
  private static final double LATER = 6;

  private static final int STRIP = 256;

  private final ListMultimap<Integer, Obstacle> strips = ArrayListMultimap.create();

  /** Once these are spent, every place counts as free: a tangle is drawn worse, and not slower. */
  private long comparisonsLeft = 6_000_000;

  private record Obstacle(Bounds bounds, double cost) {}

  void add(Bounds bounds, double cost) {
    Obstacle obstacle = new Obstacle(bounds, cost);
    for (int strip = strip(bounds.x()); strip <= strip(bounds.right()) && !isSpent(); strip++) {
      strips.put(strip, obstacle);
      comparisonsLeft -= 20;
    }
  }

  void addLine(List<Point> points, double cost) {
    for (int index = 1; index < points.size(); index++) {
      Point from = points.get(index - 1);
      Point to = points.get(index);
      Bounds box = Bounds.between(from, to);
      // A slanting line covers far less than the rectangle around it.
      double pieces = Math.min(20, Math.floor(Math.min(box.width(), box.height()) / 6) + 1);
      for (int piece = 0; piece < pieces; piece++) {
        Point start = from.towards(to, piece / pieces);
        add(Bounds.between(start, from.towards(to, (piece + 1) / pieces)).grown(1), cost);
      }
    }
  }

  void addOutline(Bounds box) {
    addLine(List.of(box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1), box.at(0, 0)), 0.3);
  }

  double cost(Bounds bounds) {
    double cost = 0;
    int first = strip(bounds.x());
    for (int strip = first; strip <= strip(bounds.right()) && !isSpent(); strip++) {
      List<Obstacle> obstacles = strips.get(strip);
      comparisonsLeft -= obstacles.size() + 4;
      for (Obstacle obstacle : obstacles) {
        if (strip == first || strip == strip(obstacle.bounds().x())) {
          cost += obstacle.cost() * obstacle.bounds().overlap(bounds);
        }
      }
    }
    return cost;
  }

  /** The freest of some places, of which the earlier are liked better. */
  Bounds freest(Places places, double width, double height) {
    List<Point> centres = places.of(width, height);
    Bounds best = Bounds.around(centres.get(0), width, height);
    double least = Double.MAX_VALUE;
    for (int index = 0; index < centres.size() && index * LATER < least; index++) {
      Bounds place = Bounds.around(centres.get(index), width, height);
      double its = cost(place) + index * LATER;
      if (its < least) {
        least = its;
        best = place;
      }
    }
    return best;
  }

  private boolean isSpent() {
    return comparisonsLeft <= 0;
  }

  private static int strip(double x) {
    return (int) Math.floor(x / STRIP);
  }
}
