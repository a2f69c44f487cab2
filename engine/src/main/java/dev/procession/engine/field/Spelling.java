package dev.procession.engine.field;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns text into the value that it spells. */
public final class Spelling {
  /** Reading a number takes time in the square of its length. */
  private static final int MAX_NUMBER_LENGTH = 400;

  private static final int DATE_LENGTH = "2026-03-02".length();
  private static final Instant FIRST_TIME = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant END_OF_TIME = Instant.parse("+10000-01-01T00:00:00Z");

  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?)\\s*([a-z]+)");

  private static final Pattern CODE = Pattern.compile("0\\d+");

  private Spelling() {}

  /** The seconds of a duration such as {@code 100ms} or {@code 2 days}; null for other text. */
  public static @Nullable BigDecimal seconds(String text) {
    Matcher duration = DURATION.matcher(text);
    if (!duration.matches()) {
      return text.equals("0") ? BigDecimal.ZERO : null;
    }
    BigDecimal amount = new BigDecimal(duration.group(1));
    return switch (duration.group(2)) {
      case "ms", "millisecond", "milliseconds" -> amount.movePointLeft(3);
      case "s", "sec", "second", "seconds" -> amount;
      case "m", "min", "minute", "minutes" -> amount.multiply(BigDecimal.valueOf(60));
      case "h", "hour", "hours" -> amount.multiply(BigDecimal.valueOf(3_600));
      case "d", "day", "days" -> amount.multiply(BigDecimal.valueOf(86_400));
      case "w", "week", "weeks" -> amount.multiply(BigDecimal.valueOf(604_800));
      default -> null;
    };
  }

  /**
   * The value, or null for text that is empty or NaN.
   *
   * @param zone that of a time which has no offset
   * @throws Mismatch if the text spells nothing of this type
   */
  public static @Nullable Object read(String text, ValueType type, ZoneId zone) {
    // "Nan" is also a name, so as a string only the two spellings that programs write are absent.
    String word = type == ValueType.STRING ? text : text.strip();
    if (word.isEmpty()
        || word.equals("NaN")
        || (type == ValueType.STRING ? word.equals("nan") : word.equalsIgnoreCase("nan"))) {
      return null;
    }
    return switch (type) {
      case STRING -> storable(word);
      case INTEGER -> integer(word);
      case DECIMAL -> DecimalRange.inRange(number(word, "a decimal"));
      case FLOAT -> finite(word);
      case BOOLEAN -> truth(word);
      case TIME -> time(word, zone);
    };
  }

  /** Whether text is a code such as 007, which would lose its zeros as a number. */
  public static boolean isCode(String text) {
    return CODE.matcher(text).matches();
  }

  /** The text with U+FFFD for each NUL and lone surrogate, which no database or encoding keeps. */
  public static String storable(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (text.charAt(index) == 0 || Character.isSurrogate(text.charAt(index))) {
        int[] points =
            text.codePoints()
                .map(c -> c == 0 || Character.getType(c) == Character.SURROGATE ? 0xFFFD : c)
                .toArray();
        return new String(points, 0, points.length);
      }
    }
    return text;
  }

  /**
   * The time itself.
   *
   * @throws Mismatch if it is outside the years 0 to 9999
   */
  public static Instant inRange(Instant time) {
    if (time.isBefore(FIRST_TIME) || !time.isBefore(END_OF_TIME)) {
      throw Mismatch.of("a time in the years 0 to 9999", time.toString());
    }
    return time;
  }

  private static long integer(String word) {
    try {
      return number(word, "an integer").longValueExact();
    } catch (ArithmeticException e) {
      throw Mismatch.of("an integer of at most 64 bits", word);
    }
  }

  private static double finite(String word) {
    double value = number(word, "a float").doubleValue();
    if (!Double.isFinite(value)) {
      throw Mismatch.of("a float within the range of 64 bits", word);
    }
    return value;
  }

  private static BigDecimal number(String word, String expected) {
    if (word.length() > MAX_NUMBER_LENGTH) {
      throw Mismatch.of(expected + " of at most " + MAX_NUMBER_LENGTH + " characters", word);
    }
    try {
      return new BigDecimal(word);
    } catch (NumberFormatException e) {
      throw Mismatch.of(expected, word);
    }
  }

  private static boolean truth(String word) {
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw Mismatch.of("true or false", word);
    }
    return word.equalsIgnoreCase("true");
  }

  private static Instant time(String word, ZoneId zone) {
    try {
      if (word.length() <= DATE_LENGTH) {
        return inRange(LocalDate.parse(word).atStartOfDay(zone).toInstant());
      }
      String iso = word.charAt(DATE_LENGTH) == ' ' ? word.replaceFirst(" ", "T") : word;
      TemporalAccessor parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
      return inRange(
          Instant.from(parsed instanceof LocalDateTime local ? local.atZone(zone) : parsed));
    } catch (DateTimeException e) {
      throw Mismatch.of("a time such as 2026-03-02T09:15:00Z", word);
    }
  }
}
