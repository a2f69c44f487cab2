package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.map.Step;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that an expression can see: an instance's values and, while it is applied, an event. Rules
 * work on a copy, which is dropped if one of them fails. For one thread.
 */
public final class Frame {
  final String instance;
  final @Nullable Object[] slots;
  long events;
  @Nullable Occurrence occurrence;
  @Nullable Step step;

  /** The events that the trigger which is firing has matched, by slot. */
  @Nullable Object @Nullable [] bound;

  Frame(String instance, @Nullable Object[] slots) {
    this.instance = instance;
    this.slots = slots;
  }

  Frame copy() {
    Frame copy = new Frame(instance, slots.clone());
    copy.events = events;
    return copy;
  }

  /** The event being applied. Only rules that were compiled for an event ask for it. */
  Occurrence event() {
    return requireNonNull(occurrence);
  }

  /** How many events are applied. */
  public long events() {
    return events;
  }

  public @Nullable Instant started() {
    return (Instant) slots[Layout.STARTED];
  }

  public @Nullable Instant ended() {
    return (Instant) slots[Layout.ENDED];
  }

  /** The instance's clock. */
  public @Nullable Instant latest() {
    return (Instant) slots[Layout.LATEST];
  }
}
