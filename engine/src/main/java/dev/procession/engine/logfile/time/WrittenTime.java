package dev.procession.engine.logfile.time;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import com.ethlo.time.ITU;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time in one of the common spellings, before the file's day order and zone are known.
 *
 * @param first the month or, where the year comes last, whichever number is written first
 * @param second the other number
 * @param clock how long after the day's beginning by the clock, which may show 24:00
 * @param zone its offset or region
 * @param abbreviation that of its zone, such as CST, whose meaning may depend on the user's zone
 */
public record WrittenTime(
    Form form,
    int year,
    int first,
    int second,
    @Nullable Duration clock,
    @Nullable ZoneId zone,
    @Nullable String abbreviation) {

  /** What the spelling tells about the order of day and month. */
  public enum Form {
    /** The year comes first, or the month has a name. */
    CERTAIN,
    /** 01.02.2026, which by custom has the day first. */
    DOTTED,
    /** 01/02/2026. */
    OPEN
  }

  private static final int LONGEST = 80;

  /** As in POSIX, 69 is 1969 and 68 is 2068. */
  static final int CENTURY_PIVOT = 69;

  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,?\\h+)?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)(?!\\d)";

  private static final Pattern YEAR_FIRST = pattern("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
  private static final Pattern COMPACT = pattern("((?:19|20)\\d\\d)()(\\d\\d)(\\d\\d)");
  private static final Pattern YEAR_LAST =
      pattern(WEEKDAY + "(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?" + YEAR);
  private static final List<Pattern> NAMED_MONTH =
      List.of(
          pattern(WEEKDAY + DAY + "[-/\\h]?" + MONTH + ",?[-/\\h]?" + YEAR),
          pattern(WEEKDAY + MONTH + "[-/\\h]+" + DAY + ",?[-/\\h]" + YEAR),
          pattern("(?<year>\\d{4})[-/\\h]" + MONTH + "[-/\\h]" + DAY));

  /** How Unix and Java print a time, with the year after the time of day. */
  private static final Pattern YEAR_AT_END =
      pattern("([a-z]{3} [a-z]{3} +\\d\\d?)( \\d\\d:\\S+(?: \\S+)?)( \\d{4})");

  private static final Pattern CLOCK =
      pattern(
          "(?:(?:T|\\h+at\\h+|[\\h,:_]*)(\\d\\d?)[:.]?(\\d\\d)"
              + "(?:[:.]?(\\d\\d)(?:[.,:](\\d{1,9})\\d*)?)?(?:\\h*([ap])\\.?\\h?m\\.?)?"
              + "\\h*(?:(?:UTC|GMT)?([-+]\\d\\d?(?::?\\d\\d)?)(?:\\[.*]|\\h[a-z]+|\\h\\(.*\\))?"
              + "|(?<name>[a-z][-\\w/]*)(?:\\[.*])?)?)?");

  /** Reads a date with or without a time of day. Null if the text is none. */
  public static @Nullable WrittenTime parse(String text) {
    return parse(text, false);
  }

  /** With {@code yearLast}, also reads 25-03-26, whose year could otherwise be at either end. */
  static @Nullable WrittenTime parse(String text, boolean yearLast) {
    if (text.length() < "1/1/26".length() || text.length() > LONGEST) {
      return null;
    }
    try {
      return looksStandard(text) ? standard(text) : spelled(text, yearLast);
    } catch (DateTimeException impossible) {
      return null;
    }
  }

  /** Whether day first and month first give different answers. */
  public boolean needsOrder() {
    return form != Form.CERTAIN && first != second;
  }

  /** The date. Throws a {@link DateTimeException} where there is no such day. */
  public LocalDate date(DayOrder order) {
    return form != Form.CERTAIN && order == DayOrder.DAY_FIRST
        ? LocalDate.of(year, second, first)
        : LocalDate.of(year, first, second);
  }

  /** The time. Throws a {@link DateTimeException} where there is no such day. */
  public ZonedDateTime resolve(DayOrder order, ZoneId otherwise) {
    LocalDateTime local = date(order).atStartOfDay().plus(clock == null ? Duration.ZERO : clock);
    if (abbreviation != null) {
      return local.atZone(ZoneNames.resolve(abbreviation, local, otherwise));
    }
    return local.atZone(zone == null ? otherwise : zone);
  }

  /** Throws an {@link AmbiguousZoneException} if the user's zone does not settle this one's. */
  public void checkZone(ZoneId users) {
    if (abbreviation != null) {
      boolean dayFirst = form != Form.CERTAIN && first > Month.DECEMBER.getValue();
      resolve(dayFirst ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST, users);
    }
  }

  public boolean hasZone() {
    return zone != null || abbreviation != null;
  }

  /** Whether it has the shape of RFC 3339, which is read several times faster. */
  private static boolean looksStandard(String text) {
    int length = text.length();
    if (length < 20 || text.charAt(4) != '-' || text.charAt(16) != ':') {
      return false;
    }
    char sign = text.charAt(length - 6);
    return text.endsWith("Z") || ((sign == '+' || sign == '-') && text.charAt(length - 3) == ':');
  }

  private static @Nullable WrittenTime standard(String text) {
    try {
      OffsetDateTime time = ITU.parseDateTime(text);
      return new WrittenTime(
          Form.CERTAIN,
          time.getYear(),
          time.getMonthValue(),
          time.getDayOfMonth(),
          Duration.ofNanos(time.toLocalTime().toNanoOfDay()),
          time.getOffset(),
          null);
    } catch (DateTimeException | IndexOutOfBoundsException notQuite) {
      return spelled(text, false);
    }
  }

  private static @Nullable WrittenTime spelled(String text, boolean yearLast) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.lookingAt() || date.usePattern(COMPACT).lookingAt()) {
      return dated(Form.CERTAIN, date.group(1), number(date, 3), number(date, 4))
          .at(text.substring(date.end()));
    }
    if (date.usePattern(YEAR_LAST).lookingAt()) {
      String year = date.group("year");
      if (!yearLast && year.length() == 2 && date.group(2).equals("-")) {
        return null;
      }
      Form form = date.group(2).equals(".") ? Form.DOTTED : Form.OPEN;
      return dated(form, year, number(date, 1), number(date, 3)).at(text.substring(date.end()));
    }
    if (date.usePattern(YEAR_AT_END).matches()) {
      return spelled(date.group(1) + date.group(3) + date.group(2), yearLast);
    }
    for (Pattern spelling : NAMED_MONTH) {
      if (date.usePattern(spelling).lookingAt()) {
        int day = Integer.parseInt(date.group("day"));
        Month month = month(date.group("month"));
        return month == null
            ? null
            : dated(Form.CERTAIN, date.group("year"), month.getValue(), day)
                .at(text.substring(date.end()));
      }
    }
    return null;
  }

  private static WrittenTime dated(Form form, String yearText, int first, int second) {
    int year = Integer.parseInt(yearText);
    if (yearText.length() == 2) {
      year += year < CENTURY_PIVOT ? 2000 : 1900;
    }
    return new WrittenTime(form, year, first, second, null, null, null);
  }

  /** This date at the time of day that follows it in the text. */
  private @Nullable WrittenTime at(String rest) {
    if (rest.isEmpty()) {
      return this;
    }
    Matcher time = CLOCK.matcher(rest);
    // Digits that run on from a date are a time only as hhmm or hhmmss.
    if (!time.matches() || (time.start(1) == 0 && time.group(1).length() == 1)) {
      return null;
    }
    int hour = number(time, 1);
    if (time.group(5) != null && hour <= 12) {
      hour = hour % 12 + (Ascii.equalsIgnoreCase(time.group(5), "p") ? 12 : 0);
    }
    int nanos = Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(time.group(4)), 9, '0'));
    int seconds = number(time, 3) == 60 ? 59 : number(time, 3);
    Duration ofDay =
        hour == 24 && number(time, 2) + seconds + nanos == 0
            ? Duration.ofDays(1)
            : Duration.ofNanos(LocalTime.of(hour, number(time, 2), seconds, nanos).toNanoOfDay());
    String name = time.group("name");
    return name != null && !name.contains("/") && ZoneNames.isAbbreviation(name)
        ? new WrittenTime(form, year, first, second, ofDay, null, name)
        : new WrittenTime(form, year, first, second, ofDay, zoneOf(time.group(6), name), null);
  }

  private static @Nullable ZoneId zoneOf(@Nullable String offset, @Nullable String name) {
    if (offset != null) {
      return ZoneId.of(offset.replaceFirst("^([-+])(\\d):", "$10$2:"));
    }
    return name == null ? null : ZoneId.of(name.contains("/") ? name : Ascii.toUpperCase(name));
  }

  /** The month whose English name begins so, or null. */
  static @Nullable Month month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(Ascii.toUpperCase(name))) {
        return month;
      }
    }
    return null;
  }

  private static int number(Matcher matcher, int group) {
    return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
  }

  private static Pattern pattern(String expression) {
    return Pattern.compile(expression, CASE_INSENSITIVE);
  }
}
