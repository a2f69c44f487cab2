package dev.procession.engine.field;

/** One of the values that every instance of a model has. */
public record Column(String name, Kind kind) {
  /** How to show a value. */
  public enum Kind {
    STRING,
    INTEGER,
    DECIMAL,
    FLOAT,
    BOOLEAN,
    TIME,
    /** A decimal number of seconds. */
    DURATION
  }
}
