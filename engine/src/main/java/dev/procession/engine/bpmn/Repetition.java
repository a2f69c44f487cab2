package dev.procession.engine.bpmn;

/**
 * How often an activity runs each time that it is reached.
 *
 * @param mayBeNever whether the file allows for no run at all, as with an empty collection
 * @param mayStopEarly whether a condition can end it while runs are under way
 */
public record Repetition(Type type, boolean mayBeNever, boolean mayStopEarly) {
  public static final Repetition ONCE = new Repetition(Type.ONCE, false, false);

  /** The last two are those of a multi-instance activity. */
  public enum Type {
    ONCE,
    LOOP,
    SEQUENTIAL,
    PARALLEL
  }
}
