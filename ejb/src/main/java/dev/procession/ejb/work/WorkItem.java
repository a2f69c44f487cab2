package dev.procession.ejb.work;

import dev.procession.ejb.monitor.ContextClock;
import dev.procession.engine.event.LoggedEvent;

/** What waits in a group. */
sealed interface WorkItem {
  Completion ticket();

  /** An event to apply. */
  record Arrival(LoggedEvent event, Completion ticket) implements WorkItem {}

  /** A call to a context to take what is queued for it, and to fire what is due. */
  record Wake(ContextClock clock, Completion ticket) implements WorkItem {}

  /** A call to compute the instance again from the log. */
  record Again(Completion ticket) implements WorkItem {}

  /**
   * A call to do whatever is due, and to give the instance a row in a generation that is building.
   */
  record Look(Completion ticket) implements WorkItem {}
}
