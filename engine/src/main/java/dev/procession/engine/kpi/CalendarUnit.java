package dev.procession.engine.kpi;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;

/** A unit of local time. */
public enum CalendarUnit {
  HOUR,
  DAY,
  /** From Monday. */
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The start of the unit that holds the time. */
  public Instant start(Instant time, ZoneId zone) {
    return shift(time, 0, zone);
  }

  /** The start of the unit that lies so many after the one that holds the time. */
  public Instant shift(Instant time, long units, ZoneId zone) {
    return this == HOUR
        ? hour(time.plus(units, ChronoUnit.HOURS), zone)
        : firstDay(day(time, zone), units).atStartOfDay(zone).toInstant();
  }

  /**
   * A change of offset need not fall on a whole hour. The hours that hold one are cut there, so
   * that hours never overlap.
   */
  private static Instant hour(Instant time, ZoneId zone) {
    int offset = zone.getRules().getOffset(time).getTotalSeconds();
    long seconds = time.getEpochSecond();
    Instant start = Instant.ofEpochSecond(seconds - Math.floorMod(seconds + offset, 3600));
    return zone.getRules().getOffset(start).getTotalSeconds() == offset
        ? start
        : zone.getRules().nextTransition(start).getInstant();
  }

  /** Where clocks go back across midnight, the repeated minutes stay in the day that has begun. */
  private static LocalDate day(Instant time, ZoneId zone) {
    LocalDate day = LocalDate.ofInstant(time, zone);
    LocalDate next = day.plusDays(1);
    return next.atStartOfDay(zone).toInstant().isAfter(time) ? day : next;
  }

  private LocalDate firstDay(LocalDate day, long units) {
    return switch (this) {
      case HOUR, DAY -> day.plusDays(units);
      case WEEK -> day.with(DayOfWeek.MONDAY).plusWeeks(units);
      case MONTH -> day.withDayOfMonth(1).plusMonths(units);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3 * units);
      case YEAR -> day.withDayOfYear(1).plusYears(units);
    };
  }

  /** The start of the unit after the one that holds the time. */
  public Instant next(Instant time, ZoneId zone) {
    if (this != HOUR) {
      return shift(time, 1, zone);
    }
    Instant start = hour(time, zone);
    int offset = zone.getRules().getOffset(start).getTotalSeconds();
    Instant whole = start.plusSeconds(3600 - Math.floorMod(start.getEpochSecond() + offset, 3600));
    return zone.getRules().getOffset(whole).getTotalSeconds() == offset
        ? whole
        : zone.getRules().nextTransition(start).getInstant();
  }
}
