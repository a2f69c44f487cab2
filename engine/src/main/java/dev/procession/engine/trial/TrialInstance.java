package dev.procession.engine.trial;

import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.Instance;
import java.time.Instant;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One instance in a {@link Trial}, with the events that it has yet to get, in its model's order.
 */
record TrialInstance(Instance instance, Deque<LoggedEvent> coming) {
  /** When its next event or timer comes. */
  @Nullable Instant nextTime() {
    Instant event = coming.isEmpty() ? null : instance.values().clockAt(coming.element().time());
    Instant deadline = instance.fault() == null ? instance.values().deadline() : null;
    return event == null || (deadline != null && deadline.isBefore(event)) ? deadline : event;
  }

  /** Takes out the event that comes at {@link #nextTime}, or gives null if only a timer does. */
  @Nullable LoggedEvent pollEventAt(Instant time) {
    return coming.isEmpty() || instance.values().clockAt(coming.element().time()).isAfter(time)
        ? null
        : coming.remove();
  }
}
