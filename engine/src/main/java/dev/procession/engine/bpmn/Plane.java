package dev.procession.engine.bpmn;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the elements of one drawing lie, by their IDs. */
public record Plane(Map<String, Shape> shapes, Map<String, Edge> edges) {
  /**
   * The place of a node or an artifact.
   *
   * @param bounds may have no size
   * @param expanded null where the file does not say, as is {@code horizontal}
   * @param colour such as "#ffe0b2", or empty
   */
  public record Shape(
      Bounds bounds,
      @Nullable Bounds label,
      @Nullable Boolean expanded,
      @Nullable Boolean horizontal,
      boolean marked,
      String colour) {
    public static Shape of(Bounds bounds) {
      return new Shape(bounds, null, null, true, true, "");
    }

    public Shape at(Bounds other) {
      return new Shape(other, label, expanded, horizontal, marked, colour);
    }
  }

  /**
   * The way of a flow or a connection.
   *
   * @param waypoints two or more, or none
   * @param message "initiating" or "non_initiating" where an envelope is shown, or empty
   */
  public record Edge(List<Point> waypoints, @Nullable Bounds label, String colour, String message) {
    public static Edge of(List<Point> waypoints, @Nullable Bounds label) {
      return new Edge(waypoints, label, "", "");
    }
  }
}
