package dev.procession.engine.logfile.time;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.primitives.Ints;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the dates that systems write where they have none, such as 1970-01-01 and 9999-12-31, from
 * real ones. It first sees all times, since a simulated log may well begin in 1970.
 */
public final class PlaceholderDates {
  /** The first and last days of databases, spreadsheets and clocks. */
  private static final Set<LocalDate> DAYS =
      Stream.of(
              "0001-01-01",
              "1000-01-01",
              "1601-01-01",
              "1753-01-01",
              "1899-12-30",
              "1899-12-31",
              "1900-01-01",
              "1901-01-01",
              "1904-01-01",
              "1970-01-01",
              "2099-12-31",
              "2999-12-31",
              "3000-01-01",
              "4712-12-31",
              "9999-01-01",
              "9999-09-09",
              "9999-12-31")
          .map(LocalDate::parse)
          .collect(toUnmodifiableSet());

  /** 0000-00-00 in any order, and a spreadsheet's day 0 of January 1900. */
  private static final Pattern ZERO =
      Pattern.compile(
          "(?i)(0|0{8}|0+[-/.]0+[-/.]0+|1900-01-00|0?1/0?0/1900|0?0[./]0?1[./]1900)"
              + "([T\\h]?[0:.,]*|\\h12:[0:]+\\h?AM)(Z|[-+][0:]+)?");

  private static final LocalTime LAST_MINUTE = LocalTime.of(23, 59);
  private static final long WIDEST_OFFSET = Duration.ofHours(14).toSeconds();
  private static final long QUARTER_HOUR = Duration.ofMinutes(15).toSeconds();
  private static final int NEAR_YEARS = 10;
  private static final int LAST_YEAR = 9999;

  /** The years of the times that are surely real. */
  private final BitSet years = new BitSet();

  /** Whether the text is a date of zeros, which is no date in any file. */
  public static boolean isZero(String text) {
    return ZERO.matcher(text).matches();
  }

  /** Whether it is the first or last moment of one of the usual days, as written or in UTC. */
  public static boolean isSuspect(ZonedDateTime time) {
    return mayBeSuspect(time.getYear())
        && (isEdge(time) || isEdge(time.withZoneSameInstant(ZoneOffset.UTC)) || isEpoch(time));
  }

  public void see(ZonedDateTime time) {
    if (!isSuspect(time)) {
      years.set(Ints.constrainToRange(time.getYear(), 0, LAST_YEAR));
    }
  }

  /** Sees a time before the file's order of day and month is known. */
  public void see(WrittenTime time, ZoneId zone) {
    if (!mayBeSuspect(time.year())) {
      years.set(time.year());
      return;
    }
    try {
      see(time.resolve(time.first() > 12 ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST, zone));
    } catch (DateTimeException noTime) {
      // It is reported when its row is read.
    }
  }

  /** Whether the time is suspect and far from all real ones. */
  public boolean includes(ZonedDateTime time) {
    if (!isSuspect(time)) {
      return false;
    }
    int year = Ints.constrainToRange(time.getYear(), 0, LAST_YEAR);
    if (years.isEmpty()) {
      return year < 1800 || year > 2200;
    }
    return years.get(Math.max(0, year - NEAR_YEARS), year + NEAR_YEARS + 1).isEmpty();
  }

  /** The same for a field. If the field has no real times, the events' times decide. */
  public boolean includes(ZonedDateTime time, PlaceholderDates ofEvents) {
    return (years.isEmpty() ? ofEvents : this).includes(time);
  }

  private static boolean mayBeSuspect(int year) {
    return year <= 1970 || year >= 2099;
  }

  private static boolean isEdge(ZonedDateTime time) {
    LocalTime clock = time.toLocalTime();
    return DAYS.contains(time.toLocalDate())
        && (clock.equals(LocalTime.MIDNIGHT)
            // Spreadsheets and databases put a time of day that has no date on these days.
            || time.getYear() == 1899
            || time.getYear() == 1900
            || (time.getDayOfMonth() == 31 && !clock.isBefore(LAST_MINUTE)));
  }

  /** The count 0 since 1970, or MySQL's least count 1, as the clocks of some zone show it. */
  private static boolean isEpoch(ZonedDateTime time) {
    long seconds = time.toLocalDateTime().toEpochSecond(ZoneOffset.UTC);
    return Math.abs(seconds) <= WIDEST_OFFSET + 1 && Math.floorMod(seconds, QUARTER_HOUR) <= 1;
  }
}
