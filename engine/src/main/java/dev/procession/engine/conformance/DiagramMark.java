package dev.procession.engine.conformance;

import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;

/** What is counted of an instance's way through its diagram. */
public enum DiagramMark {
  /** The ID of the engine's definition that it is checked against. */
  DEFINITION,
  /** A run of a node that has ended, by the node's ID. Times belong to these. */
  ELEMENT,
  /** One of those that was cancelled. */
  CANCELLED,
  /** A boundary event that was armed and did not occur, which Flowable's history also has. */
  ARMED,
  FLOW,
  /** A node at which a running instance stands. */
  STANDING,
  /** This and the next two go by the activity's name. */
  SKIPPED,
  EXTRA,
  /** An extra step of an activity that the diagram does not have. */
  UNKNOWN;

  public Mark of(String name) {
    return new Mark(MapKind.DIAGRAM, name, name());
  }

  public static DiagramMark kindOf(Mark mark) {
    return valueOf(mark.target());
  }
}
