package dev.procession.engine.pattern;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the templates that an event matches, at a cost that does not grow with the templates that
 * it does not match.
 *
 * <pre>
 * type ─► shapes ─► values of the equalities ─► waiting templates, or a tree of their first ranges
 * </pre>
 */
final class TemplateIndex<E> {
  private final PatternHost<E> host;
  private final Map<Object, List<Shape<E>>> shapes = new HashMap<>();
  private int lateShapes;

  /** The waiting templates of one type and phase that qualify the same fields in the same way. */
  static final class Shape<E> {
    private final CompiledTemplate<E> template;
    private final Map<Object, WaitingTemplate<E>> lists = new HashMap<>();
    private final Map<Object, RangeTree<E>> trees = new HashMap<>();

    private Shape(CompiledTemplate<E> template) {
      this.template = template;
    }

    private boolean suits(CompiledTemplate<E> other) {
      return template == other
          || (template.phase == other.phase
              && template.rangeField == other.rangeField
              && Arrays.equals(template.equalFields, other.equalFields));
    }
  }

  TemplateIndex(PatternHost<E> host) {
    this.host = host;
  }

  /** Whether any {@code unmatched} or {@code completed} template is waiting. */
  boolean hasLatePhases() {
    return lateShapes > 0;
  }

  void add(WaitingTemplate<E> waiting) {
    Object key = waiting.key;
    if (key == null) {
      return;
    }
    Shape<E> shape = shapeFor(waiting.template);
    if (waiting.template.rangeField >= 0) {
      shape.trees.computeIfAbsent(key, unused -> new RangeTree<>(host)).add(waiting);
    } else {
      WaitingTemplate<E> head = shape.lists.put(key, waiting);
      waiting.nextOfKey = head;
      if (head != null) {
        head.previousOfKey = waiting;
      }
    }
    waiting.shape = shape;
  }

  private Shape<E> shapeFor(CompiledTemplate<E> template) {
    List<Shape<E>> ofType = shapes.computeIfAbsent(template.type, unused -> new ArrayList<>(2));
    for (int i = 0; i < ofType.size(); i++) {
      if (ofType.get(i).suits(template)) {
        return ofType.get(i);
      }
    }
    Shape<E> shape = new Shape<>(template);
    ofType.add(shape);
    lateShapes += template.phase == PatternTerm.Phase.ORDINARY ? 0 : 1;
    return shape;
  }

  void remove(WaitingTemplate<E> waiting) {
    Shape<E> shape = waiting.shape;
    Object key = waiting.key;
    if (shape == null || key == null) {
      return;
    }
    if (waiting.template.rangeField >= 0) {
      shape.trees.computeIfPresent(key, (unused, tree) -> tree.remove(waiting) ? tree : null);
    } else {
      unlink(shape, key, waiting);
    }
    if (shape.lists.isEmpty() && shape.trees.isEmpty()) {
      lateShapes -= shape.template.phase == PatternTerm.Phase.ORDINARY ? 0 : 1;
      shapes.computeIfPresent(
          shape.template.type,
          (unused, ofType) -> {
            ofType.remove(shape);
            return ofType.isEmpty() ? null : ofType;
          });
    }
  }

  private void unlink(Shape<E> shape, Object key, WaitingTemplate<E> waiting) {
    WaitingTemplate<E> after = waiting.nextOfKey;
    if (after != null) {
      after.previousOfKey = waiting.previousOfKey;
    }
    if (waiting.previousOfKey != null) {
      waiting.previousOfKey.nextOfKey = after;
    } else if (after != null) {
      shape.lists.put(key, after);
    } else {
      shape.lists.remove(key);
    }
  }

  /** Adds the templates for this type that the event matches to {@code found}, in no order. */
  void find(Object type, Object event, PatternTerm.Phase phase, List<Leaf<E>> found) {
    List<Shape<E>> ofType = shapes.get(type);
    for (int i = 0; ofType != null && i < ofType.size(); i++) {
      Shape<E> shape = ofType.get(i);
      if (shape.template.phase == phase) {
        find(shape, event, found);
      }
    }
  }

  private void find(Shape<E> shape, Object event, List<Leaf<E>> found) {
    CompiledTemplate<E> template = shape.template;
    Object key = template.key(i -> host.field(event, template.equalFields[i]));
    if (key == null) {
      return;
    }
    if (template.rangeField < 0) {
      for (WaitingTemplate<E> waiting = shape.lists.get(key);
          waiting != null;
          waiting = waiting.nextOfKey) {
        waiting.event = event;
        found.add(waiting);
      }
      return;
    }
    RangeTree<E> tree = shape.trees.get(key);
    Object value = CompiledTemplate.canonical(host.field(event, template.rangeField));
    if (tree != null && value != null) {
      tree.containing(
          value,
          waiting -> {
            if (waiting.inRanges(event, host)) {
              waiting.event = event;
              found.add(waiting);
            }
          });
    }
  }
}
