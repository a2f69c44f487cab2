package dev.procession.engine.bpmn;

/**
 * What an event throws or waits for.
 *
 * @param reference which error or escalation, or the link's name; empty for any
 * @param repeats whether it can occur again and again, as all but a timer of one time can
 */
public record EventDefinition(Type type, String reference, boolean repeats) {
  /** Named as their tags are, less "EventDefinition". */
  public enum Type {
    MESSAGE,
    TIMER,
    ERROR,
    ESCALATION,
    CANCEL,
    COMPENSATE,
    CONDITIONAL,
    LINK,
    SIGNAL,
    TERMINATE
  }
}
