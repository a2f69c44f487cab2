package dev.procession.engine.chain.format;

import org.jspecify.annotations.Nullable;

/** What an engine's record says has happened, whatever the engine calls it. */
enum Transition {
  PROCESS_STARTED("ProcessStarted", null),
  PROCESS_COMPLETED("ProcessEnded", null),
  PROCESS_CANCELLED("ProcessEnded", null),
  VARIABLES_CHANGED("VariablesChanged", "update"),
  SCHEDULED(null, "schedule"),
  ASSIGNED(null, "assign"),
  STARTED(null, "start"),
  COMPLETED(null, "complete"),
  CANCELLED(null, "complete"),

  /** An event with no more meaning than its type. */
  OCCURRED(null, null);

  /** Null where the activity gives the event its type. */
  final @Nullable String type;

  final @Nullable String lifecycle;

  Transition(@Nullable String type, @Nullable String lifecycle) {
    this.type = type;
    this.lifecycle = lifecycle;
  }

  boolean ends() {
    return this == PROCESS_COMPLETED || this == PROCESS_CANCELLED;
  }

  boolean cancels() {
    return this == CANCELLED || this == PROCESS_CANCELLED;
  }
}
