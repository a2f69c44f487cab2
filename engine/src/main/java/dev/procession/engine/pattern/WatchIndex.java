package dev.procession.engine.pattern;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the templates that an event matches, at a cost that does not grow with those it does not.
 *
 * <pre>
 * type ─► shapes ─► values of the equalities ─► watches, or a tree of their first ranges
 * </pre>
 */
final class WatchIndex<E> {
  private final PatternHost<E> host;
  private final Map<Object, List<Shape<E>>> shapes = new HashMap<>();
  private int lateShapes;

  /** The watches of one type and phase that qualify the same fields in the same way. */
  static final class Shape<E> {
    private final Filter<E> filter;
    private final Map<Object, Watch<E>> lists = new HashMap<>();
    private final Map<Object, RangeTree<E>> trees = new HashMap<>();

    private Shape(Filter<E> filter) {
      this.filter = filter;
    }

    private boolean suits(Filter<E> other) {
      return filter == other
          || (filter.phase == other.phase
              && filter.rangeField == other.rangeField
              && Arrays.equals(filter.equalFields, other.equalFields));
    }
  }

  WatchIndex(PatternHost<E> host) {
    this.host = host;
  }

  /** Whether any {@code unmatched} or {@code completed} template is waiting. */
  boolean hasLatePhases() {
    return lateShapes > 0;
  }

  void add(Watch<E> watch) {
    Object key = watch.key;
    if (key == null) {
      return;
    }
    Shape<E> shape = shapeFor(watch.filter);
    if (watch.filter.rangeField >= 0) {
      shape.trees.computeIfAbsent(key, unused -> new RangeTree<>(host)).add(watch);
    } else {
      Watch<E> head = shape.lists.put(key, watch);
      watch.nextOfKey = head;
      if (head != null) {
        head.previousOfKey = watch;
      }
    }
    watch.shape = shape;
  }

  private Shape<E> shapeFor(Filter<E> filter) {
    List<Shape<E>> ofType = shapes.computeIfAbsent(filter.type, unused -> new ArrayList<>(2));
    for (int i = 0; i < ofType.size(); i++) {
      if (ofType.get(i).suits(filter)) {
        return ofType.get(i);
      }
    }
    Shape<E> shape = new Shape<>(filter);
    ofType.add(shape);
    lateShapes += filter.phase == PatternTerm.Phase.ORDINARY ? 0 : 1;
    return shape;
  }

  void remove(Watch<E> watch) {
    Shape<E> shape = watch.shape;
    Object key = watch.key;
    if (shape == null || key == null) {
      return;
    }
    if (watch.filter.rangeField >= 0) {
      shape.trees.computeIfPresent(key, (unused, tree) -> tree.remove(watch) ? tree : null);
    } else {
      unlink(shape, key, watch);
    }
    if (shape.lists.isEmpty() && shape.trees.isEmpty()) {
      lateShapes -= shape.filter.phase == PatternTerm.Phase.ORDINARY ? 0 : 1;
      shapes.computeIfPresent(
          shape.filter.type,
          (unused, ofType) -> {
            ofType.remove(shape);
            return ofType.isEmpty() ? null : ofType;
          });
    }
  }

  private void unlink(Shape<E> shape, Object key, Watch<E> watch) {
    Watch<E> after = watch.nextOfKey;
    if (after != null) {
      after.previousOfKey = watch.previousOfKey;
    }
    if (watch.previousOfKey != null) {
      watch.previousOfKey.nextOfKey = after;
    } else if (after != null) {
      shape.lists.put(key, after);
    } else {
      shape.lists.remove(key);
    }
  }

  /** Adds the watches for this type that the event matches to {@code found}, in no order. */
  void find(Object type, Object event, PatternTerm.Phase phase, List<Leaf<E>> found) {
    List<Shape<E>> ofType = shapes.get(type);
    for (int i = 0; ofType != null && i < ofType.size(); i++) {
      Shape<E> shape = ofType.get(i);
      if (shape.filter.phase == phase) {
        find(shape, event, found);
      }
    }
  }

  private void find(Shape<E> shape, Object event, List<Leaf<E>> found) {
    Filter<E> filter = shape.filter;
    Object key = filter.key(i -> host.field(event, filter.equalFields[i]));
    if (key == null) {
      return;
    }
    if (filter.rangeField < 0) {
      for (Watch<E> watch = shape.lists.get(key); watch != null; watch = watch.nextOfKey) {
        watch.event = event;
        found.add(watch);
      }
      return;
    }
    RangeTree<E> tree = shape.trees.get(key);
    Object value = Filter.canonical(host.field(event, filter.rangeField));
    if (tree != null && value != null) {
      tree.around(
          value,
          watch -> {
            if (watch.inRanges(event, host)) {
              watch.event = event;
              found.add(watch);
            }
          });
    }
  }
}
