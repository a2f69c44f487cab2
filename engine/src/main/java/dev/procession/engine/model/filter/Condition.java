package dev.procession.engine.model.filter;

import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.wording.EnteredTime;
import dev.procession.engine.wording.UserInput;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one value, such as {@code total>=1,000}, {@code region=(none)} or {@code
 * started<=2026-11-10}.
 *
 * @param words such as "Total is at least 1,000"
 */
public record Condition(Column column, ValueMatch match, String words) {
  private static final Pattern FORM =
      Pattern.compile("\\s*+([^\\s!<>=~]++)\\s*+([!<>]=|[=<>~])\\s*+(.*)", Pattern.DOTALL);

  /** What is compared with. It has two ends, since a date stands for its whole day. */
  private record Operand(ValueMatch.Bound low, ValueMatch.Bound high, String words) {
    static Operand exactly(Object value, String words) {
      ValueMatch.Bound both = new ValueMatch.Bound(value, true);
      return new Operand(both, both, words);
    }
  }

  /**
   * Reads a condition.
   *
   * @param columns the values that it may name
   * @throws Mismatch with what is wrong, naming the value as pages do
   */
  public static Condition read(String text, Map<String, Column> columns, ZoneId zone) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Mismatch.of("a condition such as total>=1000 or region=North", text);
    }
    return of(column(parts.group(1), columns), Comparison.of(parts.group(2)), parts.group(3), zone);
  }

  static Condition of(Column column, Comparison comparison, String value, ZoneId zone) {
    String label = Fields.label(column.name());
    if (comparison == Comparison.CONTAINS && column.kind() != Column.Kind.STRING) {
      throw new Mismatch("Only text can contain something, and " + label + " is none");
    }
    try {
      Operand operand = operand(value, column, zone);
      return new Condition(
          column,
          operand == null ? absence(comparison) : match(comparison, operand),
          String.join(
              " ", label, comparison.words(), operand == null ? Share.NONE : operand.words()));
    } catch (Mismatch e) {
      throw new Mismatch(label + ": " + e.reason());
    }
  }

  /**
   * The value of this name.
   *
   * @throws Mismatch if there is none
   */
  public static Column column(String name, Map<String, Column> columns) {
    Column column = columns.get(name);
    if (column == null) {
      throw Mismatch.of("one of " + String.join(", ", columns.keySet()), name);
    }
    return column;
  }

  private static ValueMatch absence(Comparison comparison) {
    return switch (comparison) {
      case IS -> new ValueMatch.Absent();
      case IS_NOT -> new ValueMatch.Not(new ValueMatch.Absent());
      default ->
          throw new Mismatch("Expected a value after '" + comparison.words() + "', but found none");
    };
  }

  private static ValueMatch match(Comparison comparison, Operand operand) {
    return switch (comparison) {
      case IS -> new ValueMatch.Range(operand.low(), operand.high());
      case IS_NOT -> new ValueMatch.Not(match(Comparison.IS, operand));
      case AT_LEAST -> new ValueMatch.Range(operand.low(), null);
      case AT_MOST -> new ValueMatch.Range(null, operand.high());
      case ABOVE -> new ValueMatch.Range(operand.high().fromOutside(), null);
      case BELOW -> new ValueMatch.Range(null, operand.low().fromOutside());
      case CONTAINS -> new ValueMatch.Contains((String) operand.low().value());
    };
  }

  /** Null for the absent value. */
  private static @Nullable Operand operand(String text, Column column, ZoneId zone) {
    Column.Kind kind = column.isDuration() ? Column.Kind.DURATION : column.kind();
    boolean printedAsAbsent = kind != Column.Kind.STRING && text.strip().equals(Wording.ABSENT);
    if (printedAsAbsent
        || text.strip().equalsIgnoreCase(Share.NONE)
        || !(Spelling.read(text, ValueType.STRING, zone) instanceof String typed)) {
      return null;
    }
    return switch (kind) {
      case STRING -> Operand.exactly(typed, typed);
      case INTEGER, DECIMAL, FLOAT -> {
        boolean percent = Vocabulary.isRisk(column) && typed.endsWith("%");
        BigDecimal number = UserInput.number(typed, percent ? "%" : null);
        if (Vocabulary.isRisk(column) && !percent && number.compareTo(BigDecimal.ONE) > 0) {
          throw Mismatch.of("a risk from 0 to 1, or a percentage such as 70%", typed);
        }
        yield Operand.exactly(
            percent ? number.movePointLeft(2) : number,
            Wording.exact(number) + (percent ? "%" : ""));
      }
      case DURATION -> {
        BigDecimal seconds = seconds(typed, column.basis());
        yield Operand.exactly(seconds, Wording.exactDuration(seconds, column.basis()));
      }
      case BOOLEAN -> {
        boolean truth = UserInput.truth(typed);
        yield Operand.exactly(truth, truth ? "Yes" : "No");
      }
      case TIME -> {
        EnteredTime time = EnteredTime.read(typed, zone);
        yield new Operand(
            new ValueMatch.Bound(time.from(), true),
            new ValueMatch.Bound(time.to(), false),
            time.words());
      }
    };
  }

  /** A number with no unit is seconds, as everywhere in the API. */
  private static BigDecimal seconds(String text, TimeBasis basis) {
    BigDecimal seconds = UserInput.seconds(text, basis);
    try {
      return seconds == null ? UserInput.number(text, "seconds") : seconds;
    } catch (Mismatch e) {
      throw Mismatch.of("a duration such as 2 days or 5 h 30 min", text);
    }
  }
}
