package dev.procession.ejb.work;

import dev.procession.ejb.monitor.ContextClock;
import dev.procession.engine.event.LoggedEvent;

/** What waits in a group of the moderator. */
sealed interface WorkItem {
  Completion completion();

  /** An event to apply. */
  record Apply(LoggedEvent event, Completion completion) implements WorkItem {}

  /** Lets a context take its queued inputs and fire its due timers. */
  record RunContext(ContextClock clock, Completion completion) implements WorkItem {}

  /** Computes the instance again from the log. */
  record Recompute(Completion completion) implements WorkItem {}

  /** Fires the instance's due timers, and gives it a row in a generation that is building. */
  record Refresh(Completion completion) implements WorkItem {}
}
