package dev.procession.ejb.analysis.fact;

import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * How the facts name a local hour: by the number of its day, and its seconds since that day began.
 * So SQL can group by days, and needs to know nothing of zones.
 */
public record LocalHours(ZoneId zone) {
  /** Enough for a day that the date line has doubled. */
  private static final int BITS_A_DAY = 18;

  /** The hour that holds a time. */
  public long of(Instant time) {
    return bound(CalendarUnit.HOUR.start(time, zone));
  }

  /** A whole hour, or an end of all time. Later times have higher numbers. */
  public long bound(Instant hour) {
    Instant day = CalendarUnit.DAY.start(hour, zone);
    return (LocalDate.ofInstant(day, zone).toEpochDay() << BITS_A_DAY)
        + Duration.between(day, hour).toSeconds();
  }

  public Instant start(long hour) {
    return LocalDate.ofEpochDay(hour >> BITS_A_DAY)
        .atStartOfDay(zone)
        .toInstant()
        .plusSeconds(hour & ((1 << BITS_A_DAY) - 1));
  }

  /** The first hour of an hour's day. */
  public static Query dayOf(Query hour) {
    return Query.of("(? & ?)", hour, Query.number(-1L << BITS_A_DAY));
  }

  public Query within(Query hour, Interval interval) {
    return Query.of(
        "? >= ? AND ? < ?",
        hour,
        Query.number(bound(interval.from())),
        hour,
        Query.number(bound(interval.to())));
  }
}
