package dev.procession.engine.language.value;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Copies and weighs values, with their aliases and cycles. Nothing here recurses, since a program
 * may build a chain of any length.
 */
public final class Heap {
  private enum Purpose {
    CLONE,
    SEND,
    SPAWN
  }

  private Heap() {}

  /**
   * Every composite that the roots lead to, once each, and each after its parts, except in a cycle.
   */
  public static List<Composite> reachable(List<? extends @Nullable Object> roots) {
    return reachable(roots, composite -> false);
  }

  static List<Composite> reachable(
      List<? extends @Nullable Object> roots, Predicate<Composite> skipped) {
    record Visit(@Nullable Composite owner, Iterator<? extends @Nullable Object> parts) {}
    List<Composite> order = new ArrayList<>();
    Set<Composite> seen = Sets.newIdentityHashSet();
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(null, roots.iterator()));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (!visit.parts().hasNext()) {
        path.pop();
        if (visit.owner() != null) {
          order.add(visit.owner());
        }
      } else if (visit.parts().next() instanceof Composite part
          && !skipped.test(part)
          && seen.add(part)) {
        path.push(new Visit(part, part.parts().iterator()));
      }
    }
    return order;
  }

  /** A deep copy. */
  public static Object copy(Object value, Meter meter) {
    return copy(value, meter, Purpose.CLONE);
  }

  /** A deep copy that may leave its monitor instance, and so holds no action and no listener. */
  public static Object copyToSend(Object value, Meter meter) {
    return copy(value, meter, Purpose.SEND);
  }

  private static Object copy(Object value, Meter meter, Purpose purpose) {
    if (value instanceof EventValue event && event.definition().isFlat()) {
      meter.allocateSlots(event.definition().fields().size());
      return event.shallowCopy();
    }
    return value instanceof Composite
        ? requireNonNull(copyAll(List.of(value), meter, purpose).get(0))
        : value;
  }

  /**
   * Deep copies for another monitor instance. They share what the originals share, and hold no
   * listener.
   */
  public static List<@Nullable Object> copyToSpawn(
      List<? extends @Nullable Object> roots, Meter meter) {
    return copyAll(roots, meter, Purpose.SPAWN);
  }

  private static List<@Nullable Object> copyAll(
      List<? extends @Nullable Object> roots, Meter meter, Purpose purpose) {
    List<Composite> originals = reachable(roots);
    IdentityHashMap<Composite, Composite> copies = new IdentityHashMap<>();
    originals.forEach(original -> copies.put(original, original.blank()));
    for (Composite original : originals) {
      requireNonNull(copies.get(original)).fill(mapped(original.parts(), copies, meter, purpose));
    }
    return mapped(roots, copies, meter, purpose);
  }

  private static List<@Nullable Object> mapped(
      List<? extends @Nullable Object> parts,
      IdentityHashMap<Composite, Composite> copies,
      Meter meter,
      Purpose purpose) {
    meter.allocateSlots(parts.size() + 2L);
    meter.spend(parts.size());
    List<@Nullable Object> mapped = new ArrayList<>(parts.size());
    for (Object part : parts) {
      if (purpose == Purpose.SEND
          && (part instanceof ActionValue || part instanceof ListenerValue)) {
        throw EvaluationException.argument(
            "a value without actions or listeners in it", Values.typeOf(part));
      }
      if (part instanceof Composite composite) {
        mapped.add(copies.get(composite));
      } else {
        mapped.add(
            purpose == Purpose.SPAWN && part instanceof ListenerValue ? ListenerValue.NONE : part);
      }
    }
    return mapped;
  }

  /** About how many bytes the values take. A string counts each time it is held. */
  public static long weigh(List<? extends @Nullable Object> roots) {
    if (roots.size() == 1
        && roots.get(0) instanceof EventValue event
        && event.definition().isFlat()) {
      return 3 * Meter.SLOT_BYTES + weighParts(event.parts());
    }
    long bytes = weighParts(roots);
    for (Composite composite : reachable(roots)) {
      bytes += 2 * Meter.SLOT_BYTES + weighParts(composite.parts());
    }
    return bytes;
  }

  private static long weighParts(List<? extends @Nullable Object> parts) {
    long bytes = 0;
    for (Object part : parts) {
      bytes += Meter.SLOT_BYTES + (part instanceof String text ? text.length() : 0);
    }
    return bytes;
  }
}
