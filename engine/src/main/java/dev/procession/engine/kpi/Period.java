package dev.procession.engine.kpi;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time that a KPI covers. Bad text gives an {@link IllegalArgumentException}. */
public sealed interface Period {
  Period ALL = new Fixed(Interval.ALL);

  Interval interval(Instant now, ZoneId zone);

  /**
   * The interval of the same length just before this period. Null if this period lacks a bound, or
   * that interval would begin before {@link Interval#ALL}.
   */
  @Nullable Interval before(Instant now, ZoneId zone);

  /** A period that does not move with the present. */
  record Fixed(Interval interval) implements Period {
    @Override
    public Interval interval(Instant now, ZoneId zone) {
      return interval;
    }

    @Override
    public @Nullable Interval before(Instant now, ZoneId zone) {
      if (interval.isOpenAtStart() || interval.isOpenAtEnd()) {
        return null;
      }
      Instant from = interval.from();
      Instant to = interval.to();
      CalendarUnit unit =
          Stream.of(CalendarUnit.MONTH, CalendarUnit.DAY)
              .filter(
                  each -> each.start(from, zone).equals(from) && each.start(to, zone).equals(to))
              .findFirst()
              .orElse(CalendarUnit.HOUR);
      long units = ChronoUnit.valueOf(unit + "S").between(from.atZone(zone), to.atZone(zone));
      Instant earlier = unit.shift(from, -units, zone);
      return earlier.isBefore(Interval.ALL.from()) ? null : new Interval(earlier, from);
    }
  }

  /**
   * Whole units near the present.
   *
   * @param count how many units it covers
   * @param back how many units before the one in progress its last lies
   */
  record Moving(CalendarUnit unit, int count, int back) implements Period {
    private static final Pattern FORM =
        Pattern.compile(
            "(?:(previous) |last ([1-9]\\d{0,2}) )?(hour|day|week|month|quarter|year)(s?)");

    @Override
    public Interval interval(Instant now, ZoneId zone) {
      return new Interval(
          unit.shift(now, 1L - count - back, zone), unit.next(unit.shift(now, -back, zone), zone));
    }

    @Override
    public Interval before(Instant now, ZoneId zone) {
      return new Moving(unit, count, back + count).interval(now, zone);
    }
  }

  /**
   * Reads {@code all}, {@code month}, {@code previous month}, {@code last 30 days} and the like.
   */
  static Period parse(String text) {
    String words = text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    if (words.equals("all")) {
      return ALL;
    }
    Matcher form = Moving.FORM.matcher(words);
    if (!form.matches() || (form.group(2) == null && !form.group(4).isEmpty())) {
      throw new IllegalArgumentException(
          "Expected a period such as all, month, previous month or last 30 days, but found '"
              + text
              + "'");
    }
    return new Moving(
        CalendarUnit.valueOf(form.group(3).toUpperCase(Locale.ROOT)),
        form.group(2) == null ? 1 : Integer.parseInt(form.group(2)),
        form.group(1) == null ? 0 : 1);
  }

  /** Reads two bounds, each a date or a whole hour in the zone, or null for no bound. */
  static Period between(@Nullable String from, @Nullable String to, ZoneId zone) {
    return new Fixed(
        new Interval(
            from == null ? Interval.ALL.from() : bound(from, zone),
            to == null ? Interval.ALL.to() : bound(to, zone)));
  }

  private static Instant bound(String text, ZoneId zone) {
    String expected =
        "Expected a date or a whole hour in " + zone + ", such as 2026-03-01 or 2026-03-01T09:00";
    Instant time;
    try {
      time = instant(text.strip(), zone);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(expected + ", but found '" + text + "'", e);
    }
    if (time.isBefore(Interval.ALL.from())
        || time.isAfter(Interval.ALL.to())
        || !CalendarUnit.HOUR.start(time, zone).equals(time)) {
      throw new IllegalArgumentException(expected + ", but found '" + text + "'");
    }
    return time;
  }

  private static Instant instant(String text, ZoneId zone) {
    if (!text.contains(":")) {
      return LocalDate.parse(text).atStartOfDay(zone).toInstant();
    }
    TemporalAccessor parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text.replaceFirst("^(.{10}) ", "$1T"), OffsetDateTime::from, LocalDateTime::from);
    return parsed instanceof LocalDateTime local
        ? local.atZone(zone).toInstant()
        : Instant.from(parsed);
  }
}
