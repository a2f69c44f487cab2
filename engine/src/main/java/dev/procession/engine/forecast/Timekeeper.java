package dev.procession.engine.forecast;

import com.google.common.collect.Comparators;
import dev.procession.engine.model.calendar.WorkingCalendar;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time in which ends are learned and forecast.
 *
 * @param calendar whose working time it is, or null for the clock's
 */
record Timekeeper(@Nullable WorkingCalendar calendar) {
  static final Timekeeper CLOCK = new Timekeeper(null);
  static final Instant END_OF_TIME = Instant.parse("9999-12-31T00:00:00Z");

  private static final double MOST_SECONDS = 3e11;
  private static final int MOST_TRIED = 500;

  /**
   * Working time, where the model has a calendar and nine in ten instances have ended within it.
   */
  static Timekeeper of(Past past) {
    WorkingCalendar calendar = past.model().calendar();
    if (calendar == null) {
      return CLOCK;
    }
    List<Instant> ends =
        past.instances().stream()
            .filter(past::hasEnded)
            .limit(MOST_TRIED)
            .map(Past.Entry::latest)
            .toList();
    long within =
        ends.stream()
            .filter(end -> !calendar.between(end.minusSeconds(1), end.plusSeconds(1)).isZero())
            .count();
    return 10 * within >= 9L * ends.size() ? new Timekeeper(calendar) : CLOCK;
  }

  /** Never less than 0. */
  double seconds(Instant from, Instant to) {
    Duration length = calendar == null ? Duration.between(from, to) : calendar.between(from, to);
    return Math.max(0, length.getSeconds() + length.getNano() / 1e9);
  }

  Instant after(Instant from, double seconds) {
    Duration length = Duration.ofMillis(Math.round(1000 * Math.min(seconds, MOST_SECONDS)));
    return Comparators.min(
        END_OF_TIME, calendar == null ? from.plus(length) : calendar.plus(from, length));
  }
}
