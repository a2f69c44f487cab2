package dev.procession.engine.kpi;

import com.google.common.collect.Comparators;
import java.time.Instant;
import java.time.ZoneId;

/** The time from one whole local hour up to, and not including, another. */
public record Interval(Instant from, Instant to) {
  /** Wider than any time that an event can have, and within what the database can hold. */
  public static final Interval ALL =
      new Interval(Instant.parse("-0001-01-01T00:00:00Z"), Instant.parse("+10001-01-01T00:00:00Z"));

  public Interval {
    if (to.isBefore(from)) {
      throw new IllegalArgumentException(
          "Expected the end of the period to follow its start, but " + to + " is before " + from);
    }
  }

  public boolean contains(Instant time) {
    return !time.isBefore(from) && time.isBefore(to);
  }

  public boolean isEmpty() {
    return from.equals(to);
  }

  public boolean isOpenAtStart() {
    return from.equals(ALL.from);
  }

  public boolean isOpenAtEnd() {
    return to.equals(ALL.to);
  }

  /** Whether it is exactly one day, one month or the like. */
  public boolean isOne(CalendarUnit unit, ZoneId zone) {
    return unit.start(from, zone).equals(from) && unit.next(from, zone).equals(to);
  }

  /** One of its steps. The first and the last may reach beyond it, and are cut to it. */
  public Interval part(Instant start, CalendarUnit step, ZoneId zone) {
    return new Interval(Comparators.max(from, start), Comparators.min(to, step.next(start, zone)));
  }
}
