package dev.procession.engine.logfile.workbook;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format makes of its number. A workbook stores a date as a count of days, and only
 * the format tells it from an amount.
 *
 * @param digits how many a code has, with its leading zeros
 */
record NumberStyle(Meaning meaning, int digits) {
  enum Meaning {
    NUMBER,
    CODE,
    DATE,
    DATE_AND_TIME,
    TIME_OF_DAY,
    DURATION
  }

  /** The day 0 of most workbooks, for the days after February 1900. */
  static final LocalDate WINDOWS_DAY_ZERO = LocalDate.of(1899, 12, 30);

  static final LocalDate MAC_DAY_ZERO = LocalDate.of(1904, 1, 1);

  /**
   * Quoted and escaped text, padding, colours and locales, and the words with letters of a date.
   */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard|am/pm|a/p");

  private static final Pattern ELAPSED = Pattern.compile("\\[[hms]+]");
  private static final BigDecimal MOST_DAYS = BigDecimal.valueOf(3_000_000);
  private static final long DAY_MILLIS = 86_400_000;

  /** Spreadsheets count a 29 February 1900, which puts the days before it one out. */
  private static final int FALSE_LEAP_DAY = 60;

  /** With fewer decimals than this, a count of days says nothing about milliseconds. */
  private static final int MILLISECOND_DECIMALS = 9;

  static NumberStyle of(int id, @Nullable String format) {
    if (format == null) {
      return new NumberStyle(builtIn(id), 0);
    }
    String code = DECORATION.matcher(Ascii.toLowerCase(format)).replaceAll("");
    return code.matches("00+")
        ? new NumberStyle(Meaning.CODE, code.length())
        : new NumberStyle(meaningOf(code), 0);
  }

  /** The number as the date, time or code that it stands for. Null if it is just a number. */
  @Nullable String text(BigDecimal number, LocalDate dayZero) {
    if (meaning == Meaning.CODE) {
      String whole = number.stripTrailingZeros().toPlainString();
      return whole.length() < digits && whole.matches("\\d+")
          ? Strings.padStart(whole, digits, '0')
          : null;
    }
    if (meaning == Meaning.NUMBER || number.abs().compareTo(MOST_DAYS) > 0) {
      return null;
    }
    long millis = millis(number);
    if (meaning == Meaning.DURATION) {
      Duration time = Duration.ofMillis(Math.abs(millis));
      return (millis < 0 ? "-" : "") + time.toHours() + clock(time.toMillis()).substring(2);
    }
    long days = Math.floorDiv(millis, DAY_MILLIS);
    // The end of a night shift is often the start plus some hours, and so on the day 1.
    if (meaning == Meaning.TIME_OF_DAY ? days == 0 || days == 1 : days == 0 && millis > 0) {
      return clock(millis);
    }
    boolean early = dayZero.equals(WINDOWS_DAY_ZERO) && days > 0 && days < FALSE_LEAP_DAY;
    String date = dayZero.plusDays(early ? days + 1 : days).toString();
    return meaning == Meaning.DATE && millis % DAY_MILLIS == 0 ? date : date + " " + clock(millis);
  }

  private static long millis(BigDecimal days) {
    long unit = days.scale() < MILLISECOND_DECIMALS ? 1000 : 1;
    return days.multiply(BigDecimal.valueOf(DAY_MILLIS / unit))
            .setScale(0, RoundingMode.HALF_UP)
            .longValue()
        * unit;
  }

  private static String clock(long millis) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(
        LocalTime.MIDNIGHT.plus(Duration.ofMillis(Math.floorMod(millis, DAY_MILLIS))));
  }

  /** The formats that a workbook names only by number (ECMA-376, part 1, 18.8.30). */
  private static Meaning builtIn(int id) {
    return switch (id) {
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36 -> Meaning.DATE;
      case 50, 51, 52, 53, 54, 55, 56, 57, 58 -> Meaning.DATE;
      case 18, 19, 20, 21, 32, 33, 45, 47 -> Meaning.TIME_OF_DAY;
      case 22 -> Meaning.DATE_AND_TIME;
      case 46 -> Meaning.DURATION;
      default -> Meaning.NUMBER;
    };
  }

  private static Meaning meaningOf(String code) {
    if (ELAPSED.matcher(code).find()) {
      return Meaning.DURATION;
    }
    if (code.replaceAll("s[.,]0+", "s").matches("(?s).*[0#?].*")) {
      return Meaning.NUMBER;
    }
    boolean time = code.contains("h") || code.contains("s");
    // An m is minutes beside hours or seconds, and otherwise the month.
    if (code.contains("y") || code.contains("d") || (code.contains("m") && !time)) {
      return time ? Meaning.DATE_AND_TIME : Meaning.DATE;
    }
    return time ? Meaning.TIME_OF_DAY : Meaning.NUMBER;
  }
}
