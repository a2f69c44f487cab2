package dev.procession.engine.kpi;

/** Where in time the shares of a KPI lie. */
public enum Placement {
  STARTED,
  ENDED,
  /** Each at the completion of one of the instance's steps. */
  STEP,
  /** At one of the instance's metrics, which may be any time. */
  METRIC
}
