package dev.procession.emitter;

import dev.procession.api.Event;

/** Where events go: an {@link Emitter}, or a list in a test. Any thread may call it. */
@FunctionalInterface
public interface EventSink {
  /** Takes an event without waiting, and returns false if it had to be dropped. */
  boolean emit(Event event);
}
