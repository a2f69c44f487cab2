package dev.procession.engine.wording;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.ValueType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of time that a typed time stands for. A date is its whole day, and a time of day its
 * whole minute or second. RFC 3339, as programs write it, is one instant: its microsecond, which is
 * what the database keeps.
 *
 * @param to exclusive
 * @param words as pages print it
 */
public record EnteredTime(Instant from, Instant to, String words) {
  private static final String EXPECTED =
      "a date such as 2026-03-02 or 2 Mar 2026, with or without a time such as 09:15";
  private static final Pattern LOCAL =
      Pattern.compile(
          "(?<date>\\d{4}-\\d\\d-\\d\\d|\\d\\d? \\p{Alpha}+ \\d{4})"
              + "(?:(?:T|,? )(?<clock>\\d\\d?:\\d\\d(?<seconds>:\\d\\d)?)(?: (?<zone>\\S+))?)?");
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu-MM-dd][d MMMM uuuu][d MMM uuuu]")
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter CLOCK =
      Wording.pattern("H:mm[:ss]").withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter ZONE = Wording.pattern("zzz");

  /**
   * Reads a time.
   *
   * @param zone that of days, and of a time that names none
   * @throws Mismatch if the text is no time
   */
  public static EnteredTime read(String text, ZoneId zone) {
    Matcher parts = LOCAL.matcher(UserInput.plain(text));
    if (!parts.matches()) {
      return instant(text, zone);
    }
    try {
      LocalDate day = LocalDate.parse(parts.group("date"), DATE);
      if (parts.group("clock") == null) {
        return of(day.atStartOfDay(zone), DAYS);
      }
      LocalDateTime local = day.atTime(LocalTime.parse(parts.group("clock"), CLOCK));
      return of(
          zoned(local, parts.group("zone"), zone).withZoneSameInstant(zone),
          parts.group("seconds") == null ? MINUTES : SECONDS);
    } catch (DateTimeException e) {
      throw Mismatch.of(EXPECTED, text);
    }
  }

  private static EnteredTime instant(String text, ZoneId zone) {
    try {
      if (Spelling.read(text, ValueType.TIME, zone) instanceof Instant time) {
        return of(time.truncatedTo(MICROS).atZone(zone), MICROS);
      }
    } catch (Mismatch e) {
      throw Mismatch.of(EXPECTED, text);
    }
    throw Mismatch.of(EXPECTED, text);
  }

  /** An abbreviation means many zones, so only the model's own and UTC are taken. */
  private static ZonedDateTime zoned(LocalDateTime local, @Nullable String name, ZoneId zone) {
    ZonedDateTime time = local.atZone(zone);
    if (name == null) {
      return time;
    }
    if (name.equalsIgnoreCase("UTC")) {
      return local.atZone(ZoneOffset.UTC);
    }
    return Stream.of(time, time.withLaterOffsetAtOverlap())
        .filter(each -> ZONE.format(each).equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> Mismatch.of("a time in " + ZONE.format(time) + " or UTC", name));
  }

  private static EnteredTime of(ZonedDateTime start, ChronoUnit length) {
    Instant from = start.toInstant();
    if (length == DAYS) {
      return new EnteredTime(
          from,
          start.toLocalDate().plusDays(1).atStartOfDay(start.getZone()).toInstant(),
          Wording.pattern("d MMM uuuu").format(start));
    }
    return new EnteredTime(
        from,
        from.plus(1, length),
        length == MINUTES
            ? Wording.pattern("d MMM uuuu, HH:mm zzz").format(start)
            : Wording.time(from, start.getZone()));
  }
}
