package dev.procession.engine.logfile.row;

/** What a column, or an XES attribute, says about its event when it is not just a field. */
public enum ColumnRole {
  INSTANCE("case:concept:name"),
  /** The event's type or, beside {@link #EXACT_TYPE}, its activity. */
  TYPE("concept:name"),
  /** The day, where {@link #TIME} has only the time of day. */
  DATE("time:date"),
  /** The day of {@link #START}, where that is not the one of {@link #DATE}. */
  START_DATE("time:startdate"),
  START("start_timestamp"),
  TIME("time:timestamp"),
  LIFECYCLE("lifecycle:transition"),
  RESOURCE("org:resource"),
  STEP("concept:instance"),

  // Exports carry these so that importing them gives the same events.
  EXACT_TYPE("procession:type"),
  SEQUENCE("procession:instanceseq"),
  ENDS("procession:ends"),
  SOURCE("procession:source"),
  ID("procession:id"),
  /** The nanoseconds that {@link #TIME} leaves out where it is Parquet's count of microseconds. */
  NANOS("procession:nanos"),
  /** As JSON, the data that the format has no other place for. */
  DATA("procession:data");

  private final String key;

  ColumnRole(String key) {
    this.key = key;
  }

  /** Its name in XES, and in the tables that are made from XES. */
  public String key() {
    return key;
  }
}
