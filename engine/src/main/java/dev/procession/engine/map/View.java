package dev.procession.engine.map;

import java.util.List;

/** What the map and the variants follow. */
public enum View {
  /** The activity of every event. */
  EVENTS,
  /** Steps: a {@code start} and its {@code complete} count once, and may overlap others. */
  STEPS,
  /** The nodes and flows of a BPMN diagram. Only the facts have it, and no map shows it. */
  DIAGRAM;

  /** Those that a request can name. */
  public static final List<View> OF_MAP = List.of(EVENTS, STEPS);
}
