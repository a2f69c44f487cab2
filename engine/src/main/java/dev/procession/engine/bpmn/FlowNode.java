package dev.procession.engine.bpmn;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An activity, an event or a gateway.
 *
 * @param name with its author's line breaks; may be empty
 * @param interrupts of a boundary event, or the start of an event sub-process
 * @param attachedTo the ID of a boundary event's activity
 * @param calls the ID of the process that a call activity calls
 * @param parallel whether an event, or an event-based gateway, waits for all of its triggers
 * @param instantiates whether an event-based gateway or a receive task starts the process
 * @param calledTask the kind of the global task that a call activity calls in place of a process
 * @param content of a sub-process
 */
public record FlowNode(
    String id,
    String name,
    NodeKind kind,
    List<EventDefinition> definitions,
    boolean interrupts,
    String attachedTo,
    String calls,
    Repetition repetition,
    boolean triggeredByEvent,
    boolean forCompensation,
    boolean parallel,
    boolean instantiates,
    @Nullable NodeKind calledTask,
    FlowGraph content) {
  /** Its name on one line, or else its ID. An engine's events have the same as their activity. */
  public String label() {
    return name.isBlank() ? id : CharMatcher.whitespace().trimAndCollapseFrom(name, ' ');
  }

  /** For people, to whom an ID says nothing. */
  public String words() {
    return name.isBlank() ? "the " + kind.words() : label();
  }

  /** Whether it is an activity with nothing in it. */
  public boolean isTask() {
    return kind.family() == NodeKind.Family.TASK
        || (kind.family() == NodeKind.Family.SUB_PROCESS && content.nodes().isEmpty());
  }

  public boolean has(EventDefinition.Type type) {
    return definitions.stream().anyMatch(each -> each.type() == type);
  }
}
