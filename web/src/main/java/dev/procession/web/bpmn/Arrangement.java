package dev.procession.web.bpmn;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The shapes and lines of a layout in the making, by their elements' IDs. For one thread. */
record Arrangement(Map<String, Bounds> shapes, Map<String, Plane.Edge> edges) {
  Arrangement() {
    this(new LinkedHashMap<>(), new HashMap<>());
  }

  /** From the origin to its farthest shape or line. */
  Bounds extent() {
    return Stream.concat(
            shapes.values().stream(),
            edges.values().stream()
                .flatMap(edge -> edge.waypoints().stream())
                .map(point -> Bounds.around(point, 0, 0)))
        .reduce(new Bounds(0, 0, 0, 0), Bounds::union);
  }

  Bounds shape(String id) {
    return requireNonNull(shapes.get(id));
  }

  /** Takes in another, with its origin at a point. */
  void include(Arrangement other, Point origin) {
    other.shapes.forEach((id, box) -> shapes.put(id, box.moved(origin.x(), origin.y())));
    other.edges.forEach(
        (id, edge) -> {
          Bounds label = edge.label();
          edges.put(
              id,
              Plane.Edge.of(
                  edge.waypoints().stream().map(at -> at.plus(origin.x(), origin.y())).toList(),
                  label == null ? null : label.moved(origin.x(), origin.y())));
        });
  }
}
