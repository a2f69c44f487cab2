package dev.procession.engine.kpi;

/** A series would be over its limit. */
final class TooManyPointsException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_POINTS = 25_000;

  private TooManyPointsException() {
    super(
        "The series is over the limit of 25,000 points; choose a longer step or a shorter period");
  }

  static void check(long points) {
    if (points > MOST_POINTS) {
      throw new TooManyPointsException();
    }
  }
}
