package dev.procession.engine.logfile.row;

import static dev.procession.engine.event.RejectionReasons.quoted;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the texts in the place of an instance ID that would join or split cases. */
public final class InstanceIds {
  /** How databases, programs and spreadsheets write "no value". NA is an ID in a public log. */
  private static final Pattern NONE =
      Pattern.compile(
          "nan|NaN|None|NaT|<NA>|\\\\N|-|(?i:null|[(<\\[](null|none|blank)[)>\\]]|undefined|#?n/a"
              + "|#NV|#(REF|VALUE|NUM|NULL|DIV/0)!|#NAME\\?|#{3,})");

  private static final Pattern EXPONENT =
      Pattern.compile("\\d(?:[.,](\\d{1,30}))?[eE]\\+(\\d\\d?)");

  /** R writes 100000 as 1e+05, and rounds nothing. */
  private static final Pattern ROUND_NUMBER = Pattern.compile("\\de\\+0\\d");

  private static final Pattern ZERO_FRACTION = Pattern.compile("(\\d+)[.,]0+");
  private static final Pattern LIST =
      Pattern.compile("(?s)\\[\\s*['\"].*]|\\[[^,]*,.*]|\\{\\s*'[^:]*}|\\{[^:,]*,[^:]*}");

  private InstanceIds() {}

  /** Whether the text says that the row has no ID. */
  static boolean isNone(String id, ImportOptions options) {
    if (isNumber(id) || id.equals("NA")) {
      return false;
    }
    return options.missing().contains(id) || NONE.matcher(id).matches();
  }

  /** Refuses a file that has an ID which is rounded, or a list. */
  public static void check(String id, long line, ImportOptions options) {
    if (isRounded(id)) {
      throw new LogFileException(
          "Expected an instance ID, but found %s on line %d: a spreadsheet has rounded the IDs, so"
              + " different cases may share one. Export the log again from its source, with the IDs"
              + " as text.",
          quoted(id), line);
    }
    if (LIST.matcher(id).matches()) {
      throw new LogFileException(
          "Expected one instance ID in a row, but the cells are lists, such as %s on line %d. Name"
              + " another column with %s, or give each ID a row of its own.",
          quoted(id), line, options.name(ColumnRole.INSTANCE));
    }
  }

  /** Whether it is a number whose exponent stands for digits that are gone. */
  public static boolean isRounded(String id) {
    Matcher number = EXPONENT.matcher(id);
    return number.matches()
        && number.end(1) - number.start(1) < Integer.parseInt(number.group(2))
        && !ROUND_NUMBER.matcher(id).matches();
  }

  public static boolean isNumber(String id) {
    return id.chars().allMatch(digit -> digit >= '0' && digit <= '9');
  }

  /** The digits of an ID that is a whole number written as a float, such as 1.0; or null. */
  public static @Nullable String wholeNumberOf(String id) {
    Matcher number = ZERO_FRACTION.matcher(id);
    if (number.matches()) {
      return number.group(1);
    }
    return EXPONENT.matcher(id).matches()
        ? new BigDecimal(id.replace(',', '.')).stripTrailingZeros().toPlainString()
        : null;
  }
}
