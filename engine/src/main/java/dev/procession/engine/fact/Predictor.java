package dev.procession.engine.fact;

/** Names one thing that a forecast may go by. */
public record Predictor(Kind kind, String name) {
  /** The last activity, with its lifecycle unless that finishes a step. */
  public static final Predictor STEP = new Predictor(Kind.COURSE, "step");

  /** Where a predictor comes from. */
  public enum Kind {
    /** The order and the times of the events. */
    COURSE,
    /** The day of the year. */
    SEASON,
    /** The seconds from the last event to a trigger's next deadline. */
    DEADLINE,
    /** The seconds from the last event to a value that is a time. */
    UNTIL,
    VALUE,
    FIELD,
    /** How often an activity has occurred. */
    COUNT
  }

  /** Whether it is a value or a field, which readers know by its name. */
  public boolean isNameable() {
    return kind == Kind.VALUE || kind == Kind.FIELD;
  }

  /**
   * What a {@link Situation} knows it by. A field may be text in one instance and a number in
   * another.
   */
  public int key(boolean text) {
    return (name.hashCode() * 31 + kind.name().hashCode()) * 2 + (text ? 1 : 0);
  }
}
