package dev.procession.engine.field;

/**
 * One of the values that every instance of a model has.
 *
 * @param inSeconds whether it is a metric whose expressions give a duration
 */
public record Column(String name, Kind kind, TimeBasis basis, boolean inSeconds) {
  public Column(String name, Kind kind, TimeBasis basis) {
    this(name, kind, basis, false);
  }

  public Column(String name, Kind kind) {
    this(name, kind, TimeBasis.NO_CALENDAR);
  }

  /** Whether it is a number of seconds, as a metric that holds working time is too. */
  public boolean isDuration() {
    return kind == Kind.DURATION || basis.working() || inSeconds;
  }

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
