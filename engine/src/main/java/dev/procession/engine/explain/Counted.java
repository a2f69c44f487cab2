package dev.procession.engine.explain;

import java.util.Map;

/**
 * Some of the members of a value, of the marks of the map or of the resources, with their
 * instances.
 *
 * @param distinct how many there are in all
 * @param tried how many of all have enough instances to be tried
 */
public record Counted<T>(Map<T, Split> splits, long distinct, long tried) {
  public static <T> Counted<T> none() {
    return new Counted<>(Map.of(), 0, 0);
  }
}
