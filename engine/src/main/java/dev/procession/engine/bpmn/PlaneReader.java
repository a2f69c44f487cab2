package dev.procession.engine.bpmn;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how a file's author drew it. What has no usable numbers is left out. */
final class PlaneReader {
  private static final double FARTHEST = 1e6;
  private static final int MOST_WAYPOINTS = 50;
  private static final Pattern COLOUR = Pattern.compile("#[0-9a-fA-F]{6}");

  private PlaneReader() {}

  static List<Plane> read(Tag root) {
    return root.children("BPMNDiagram").stream()
        .flatMap(diagram -> diagram.children("BPMNPlane").stream())
        .map(PlaneReader::plane)
        .filter(plane -> !plane.shapes().isEmpty())
        .toList();
  }

  private static Plane plane(Tag plane) {
    Map<String, Plane.Shape> shapes = new HashMap<>();
    for (Tag tag : plane.children("BPMNShape")) {
      Bounds bounds = bounds(tag);
      if (bounds != null) {
        shapes.putIfAbsent(
            tag.reference("bpmnElement"),
            new Plane.Shape(
                bounds,
                bounds(tag.child("BPMNLabel")),
                stated(tag, "isExpanded"),
                stated(tag, "isHorizontal"),
                tag.flag("isMarkerVisible", true),
                colour(tag, "background-color", "fill", "border-color", "stroke")));
      }
    }
    Map<String, Plane.Edge> edges = new HashMap<>();
    for (Tag tag : plane.children("BPMNEdge")) {
      edges.putIfAbsent(
          tag.reference("bpmnElement"),
          new Plane.Edge(
              waypoints(tag),
              bounds(tag.child("BPMNLabel")),
              colour(tag, "border-color", "stroke"),
              tag.attribute("messageVisibleKind")));
    }
    shapes.remove("");
    edges.remove("");
    return new Plane(Map.copyOf(shapes), Map.copyOf(edges));
  }

  private static @Nullable Boolean stated(Tag tag, String attribute) {
    return tag.attribute(attribute).isEmpty() ? null : tag.flag(attribute, false);
  }

  private static List<Point> waypoints(Tag edge) {
    List<Point> points = new ArrayList<>();
    for (Tag tag : edge.children("waypoint")) {
      Point point = point(tag, "x", "y");
      if (point == null || points.size() == MOST_WAYPOINTS) {
        return List.of();
      } else if (points.isEmpty() || point.distance(points.get(points.size() - 1)) > 0.5) {
        points.add(point);
      }
    }
    return points.size() < 2 ? List.of() : List.copyOf(points);
  }

  private static @Nullable Bounds bounds(Tag parent) {
    Point corner = point(parent.child("Bounds"), "x", "y");
    Point size = point(parent.child("Bounds"), "width", "height");
    if (corner == null) {
      return null;
    }
    return size == null
        ? new Bounds(corner.x(), corner.y(), 0, 0)
        : new Bounds(corner.x(), corner.y(), Math.max(0, size.x()), Math.max(0, size.y()));
  }

  private static @Nullable Point point(Tag tag, String across, String down) {
    double x = number(tag.attribute(across));
    double y = number(tag.attribute(down));
    return Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST ? new Point(x, y) : null;
  }

  /** Some tools write the decimal comma of their user's language. */
  private static double number(String text) {
    Double number = text.length() > 40 ? null : Doubles.tryParse(text.replace(',', '.'));
    return number == null ? Double.NaN : number;
  }

  /** Black, white and grey are a tool's defaults, and would not suit a dark page. */
  private static String colour(Tag tag, String... attributes) {
    return Stream.of(attributes)
        .map(attribute -> tag.attribute("vendor:" + attribute))
        .filter(value -> COLOUR.matcher(value).matches() && !isGrey(value))
        .findFirst()
        .orElse("");
  }

  private static boolean isGrey(String colour) {
    IntSummaryStatistics parts =
        IntStream.of(1, 3, 5)
            .map(at -> Integer.parseInt(colour, at, at + 2, 16))
            .summaryStatistics();
    return parts.getMax() - parts.getMin() < 16;
  }
}
