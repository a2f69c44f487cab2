package dev.procession.engine.conformance;

import dev.procession.engine.bpmn.FlowNode;
import org.jspecify.annotations.Nullable;

/**
 * Where tokens lie in a {@link Net}.
 *
 * @param node where an instance with a token here stands, if anywhere
 */
record NetPlace(Use use, @Nullable FlowNode node) {
  /** From so many on, permits for one time are no longer counted, and last for ever. */
  static final int MANY_PERMITS = 3;

  /**
   * A token must move on before its scope can complete. A permit need not. It lets a choice be put
   * off until a step shows it: a reminder may be done after the task whose timer began it.
   */
  enum Use {
    TOKEN,
    /** A permit for one more branch of an inclusive split. */
    BRANCH,
    ONCE,
    ALWAYS
  }

  boolean isPermit() {
    return use != Use.TOKEN;
  }

  boolean isEndless(int tokens) {
    return use == Use.ALWAYS || (isPermit() && tokens >= MANY_PERMITS);
  }
}
