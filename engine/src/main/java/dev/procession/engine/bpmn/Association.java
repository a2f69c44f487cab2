package dev.procession.engine.bpmn;

/** A line that is no sequence flow, between the elements of two IDs. */
public record Association(String id, Kind kind, String name, String source, String target) {
  /** All but the first are dotted. */
  public enum Kind {
    MESSAGE_FLOW,
    UNDIRECTED,
    DIRECTED,
    BOTH_WAYS,
    DATA
  }
}
