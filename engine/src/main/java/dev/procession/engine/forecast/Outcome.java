package dev.procession.engine.forecast;

/**
 * What came after an event, counted from that event. For an instance's end the unit is the second.
 * For a deadline it is the time that was left, so a {@code length} above 1 means that it was
 * missed.
 *
 * @param gap how long no further event came
 * @param length how long it took until the end, or until the deadline was met
 * @param open whether that is still to come, so that it takes longer than {@code length}
 */
record Outcome(double gap, double length, boolean open) {
  private static final double JUST_IN_TIME = 0.9999;

  static Outcome missed(double gap) {
    return new Outcome(Math.min(gap, 1), 2, false);
  }

  /** A pause may have let it run past the time that was left. */
  static Outcome notMissed(double gap, double length, boolean open) {
    return new Outcome(Math.min(gap, JUST_IN_TIME), Math.min(length, JUST_IN_TIME), open);
  }

  boolean isMissed() {
    return length > 1;
  }
}
