package dev.procession.ejb.delivery.view;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * When a view goes out.
 *
 * @param day of the week, with Monday as 1, or of the month. 0 for a daily mail.
 */
public record MailSchedule(Frequency frequency, int day, LocalTime time, ZoneId zone) {
  /** How often. */
  public enum Frequency {
    DAILY,
    WEEKLY,
    MONTHLY
  }

  /**
   * The first time after a given one. A day has at most one: a time that the clocks skip moves on
   * by as much as they do, and of a time that they repeat, the first counts.
   */
  public Instant next(Instant after) {
    // Where the clocks skip into the next day, yesterday's time may be yet to come.
    return Stream.iterate(LocalDate.ofInstant(after, zone).minusDays(1), date -> date.plusDays(1))
        .filter(this::isOn)
        .map(date -> ZonedDateTime.of(date, time, zone).toInstant())
        .filter(after::isBefore)
        .findFirst()
        .orElseThrow();
  }

  private boolean isOn(LocalDate date) {
    return switch (frequency) {
      case DAILY -> true;
      case WEEKLY -> date.getDayOfWeek() == DayOfWeek.of(day);
      case MONTHLY -> date.getDayOfMonth() == Math.min(day, date.lengthOfMonth());
    };
  }

  /** Such as "every Monday at 08:00 (Europe/Berlin)". */
  public String words() {
    String days =
        switch (frequency) {
          case DAILY -> "every day";
          case WEEKLY ->
              "every " + DayOfWeek.of(day).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
          case MONTHLY -> "on " + (day == 31 ? "the last day" : "day " + day) + " of every month";
        };
    return "%s at %s (%s)".formatted(days, time, zone);
  }
}
