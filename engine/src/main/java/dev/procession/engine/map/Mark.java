package dev.procession.engine.map;

/**
 * Something that the map counts: an activity, an edge, a start, an end, or standing somewhere.
 *
 * @param target the far end of an edge, and otherwise empty
 */
public record Mark(MapKind kind, String name, String target) {
  public static Mark of(MapKind kind, String activity) {
    return new Mark(kind, activity, "");
  }
}
