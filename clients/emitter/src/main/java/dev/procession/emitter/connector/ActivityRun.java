package dev.procession.emitter.connector;

import org.jspecify.annotations.Nullable;

/**
 * One run of an activity, as the engine's history has it.
 *
 * @param id the ID of this run
 * @param activityId the ID of the BPMN element
 * @param name the element's label
 * @param kind the engine's word for the kind of element, such as {@code userTask}
 */
public record ActivityRun(
    String id, String activityId, @Nullable String name, @Nullable String kind) {
  public boolean isUserTask() {
    return "userTask".equals(kind);
  }
}
