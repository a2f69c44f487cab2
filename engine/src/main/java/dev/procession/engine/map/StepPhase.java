package dev.procession.engine.map;

import com.google.common.base.Ascii;
import dev.procession.api.Event;

/** What an event's {@code lifecycle} means for its step. */
public enum StepPhase {
  /** It has none, and so is a whole step. */
  WHOLE,
  START,
  COMPLETE,
  ABORT,
  OTHER;

  public static StepPhase of(Event event) {
    String lifecycle = event.lifecycle();
    if (lifecycle == null || lifecycle.isEmpty()) {
      return WHOLE;
    }
    return switch (Ascii.toLowerCase(lifecycle)) {
      case "start" -> START;
      case "complete" -> COMPLETE;
      case "ate_abort", "pi_abort" -> ABORT;
      default -> OTHER;
    };
  }

  public boolean finishes() {
    return this == WHOLE || this == COMPLETE;
  }
}
