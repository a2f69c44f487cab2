package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.conformance.ConformanceState;
import dev.procession.engine.map.Step;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that an expression can see: an instance's values and, while it is applied, an event. Rules
 * work on a copy, which is dropped if one of them fails. For one thread.
 */
public final class InstanceFrame {
  final String instance;
  final @Nullable Object[] slots;
  long events;

  /** Null before the first event, and without a diagram. */
  @Nullable ConformanceState conformance;

  /** Whether the present input completes the instance. A copy does not keep it. */
  boolean ending;

  @Nullable ModelEvent modelEvent;
  @Nullable Step step;

  /** The events that the trigger which is firing has matched, by slot. */
  @Nullable Object @Nullable [] bound;

  InstanceFrame(String instance, @Nullable Object[] slots) {
    this.instance = instance;
    this.slots = slots;
  }

  InstanceFrame copy() {
    InstanceFrame copy = new InstanceFrame(instance, slots.clone());
    copy.events = events;
    copy.conformance = conformance;
    return copy;
  }

  /** The same event, as another instance would see it. */
  InstanceFrame of(String other) {
    InstanceFrame frame = new InstanceFrame(other, slots);
    frame.modelEvent = modelEvent;
    return frame;
  }

  /** The event being applied. Only rules that were compiled for an event ask for it. */
  ModelEvent event() {
    return requireNonNull(modelEvent);
  }

  @Nullable Instant started() {
    return (Instant) slots[SlotLayout.STARTED];
  }

  @Nullable Instant ended() {
    return (Instant) slots[SlotLayout.ENDED];
  }

  /** The instance's clock. */
  @Nullable Instant latest() {
    return (Instant) slots[SlotLayout.LATEST];
  }
}
