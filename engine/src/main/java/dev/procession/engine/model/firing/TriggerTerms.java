package dev.procession.engine.model.firing;

import org.jspecify.annotations.Nullable;

/**
 * What forecasts must know of a trigger.
 *
 * @param onStopwatch whether its deadline moves with a stopwatch, and is gone while that pauses
 * @param warnAt the risk, from 0 to 1, at which its deadline raises an early warning
 */
public record TriggerTerms(String name, boolean onStopwatch, @Nullable Double warnAt) {
  /** Whether a deadline is this trigger's, and its risk calls for an early warning. */
  public boolean warns(Deadline deadline, double risk) {
    return warnAt != null && risk >= warnAt && name.equals(deadline.trigger());
  }
}
