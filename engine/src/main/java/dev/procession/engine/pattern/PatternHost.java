package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/**
 * What {@link Listeners} need from the program around them. Each listener's life closes with
 * exactly one of {@link #ended}, {@link #failed} and a {@link Listener#quit} that returns true.
 */
public interface PatternHost<E> {
  /** The event's type, which templates name by an equal object. */
  Object type(Object event);

  @Nullable Object field(Object event, int field);

  /** Orders two values of one field. */
  @SuppressWarnings("unchecked") // A field's values and its qualifiers' are of one class.
  default int compare(Object left, Object right) {
    return ((Comparable<Object>) left).compareTo(right);
  }

  /**
   * The most partial matches that one listener may hold, and the most steps that it may take for
   * one event or timer. Past either limit the listener fails with a {@link PatternLimitException}.
   */
  int limit();

  /**
   * The listener's expression has completed. This may start and quit listeners, but may not offer
   * an event or fire a timer.
   *
   * @param bound the events by slot; the array and the events are shared, so copy before changing
   */
  void fire(Listener<E> listener, @Nullable Object[] bound);

  /**
   * A listener's partial matches have changed. What this throws fails the listener.
   *
   * @param parts by how much its {@link Listener#size} has grown, or shrunk
   * @param event the current event if a partial match may now hold it, or null
   */
  default void changed(Listener<E> listener, int parts, @Nullable Object event) {}

  /** The listener can never fire again, and has been dropped. This follows its last firing. */
  void ended(Listener<E> listener);

  /** An {@link Operand} or {@link Due} threw, or the limit was passed. The listener is dropped. */
  void failed(Listener<E> listener, RuntimeException cause);
}
