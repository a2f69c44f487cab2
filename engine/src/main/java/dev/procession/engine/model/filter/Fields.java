package dev.procession.engine.model.filter;

import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.wording.Wording;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The top-level fields of events, which are named {@code data.NAME} and need no model. A field has
 * no declared type, so what a condition compares with decides: a number finds numbers, a date finds
 * times, and all else is text.
 */
public final class Fields {
  public static final String PREFIX = "data.";

  /** The most fields that are kept of one process. */
  public static final int MOST = 200;

  /** A name that holds a comparison's sign stands in quotes, where a doubled quote is a quote. */
  private static final Pattern FORM =
      Pattern.compile(
          "\\s*+data\\.(?:\"((?:[^\"]|\"\")++)\"\\s*+|((?:[^!<>=~]|!(?!=))++))([!<>]=|[=<>~])(.*)",
          Pattern.DOTALL);

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[!<>=~]|^[\"\\s]|\\s$");

  private Fields() {}

  public static boolean isField(String name) {
    return name.startsWith(PREFIX) && name.length() > PREFIX.length();
  }

  static Column column(String name) {
    return new Column(name, Column.Kind.STRING);
  }

  /** The name of a value or a field, as a condition must spell it. */
  public static String spelled(String name) {
    if (!isField(name) || !NEEDS_QUOTES.matcher(name.substring(PREFIX.length())).find()) {
      return name;
    }
    return PREFIX + '"' + name.substring(PREFIX.length()).replace("\"", "\"\"") + '"';
  }

  /** The name of a value or a field, as pages print it. */
  public static String label(String name) {
    return Wording.label(isField(name) ? name.substring(PREFIX.length()) : name);
  }

  /** The same within a sentence. */
  public static String words(String name) {
    return Wording.words(isField(name) ? name.substring(PREFIX.length()) : name);
  }

  static Condition condition(String text, ZoneId zone) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Mismatch.of("a condition such as data.category=Hardware", text);
    }
    String name =
        PREFIX
            + (parts.group(1) == null
                ? parts.group(2).strip()
                : parts.group(1).replace("\"\"", "\""));
    Comparison comparison = Comparison.of(parts.group(3));
    String operand = parts.group(4).stripLeading();
    if (comparison == Comparison.IS || comparison == Comparison.IS_NOT) {
      Condition asText = Condition.of(column(name), Comparison.IS, operand, zone);
      List<ValueMatch> readings = new ArrayList<>(List.of(asText.match()));
      typed(name, Comparison.IS, operand, zone).forEach(each -> readings.add(each.match()));
      ValueMatch any = new ValueMatch.AnyOf(readings);
      return new Condition(
          column(name),
          comparison == Comparison.IS ? any : new ValueMatch.Not(any),
          Condition.of(
                  new Column(
                      name,
                      operand.matches("true|false") ? Column.Kind.BOOLEAN : Column.Kind.STRING),
                  comparison,
                  operand,
                  zone)
              .words());
    }
    return typed(name, comparison, operand, zone).stream()
        .findFirst()
        .map(first -> new Condition(column(name), first.match(), first.words()))
        .orElseGet(() -> Condition.of(column(name), comparison, operand, zone));
  }

  /** The readings of an operand as something other than text, the likeliest first. */
  private static List<Condition> typed(
      String name, Comparison comparison, String operand, ZoneId zone) {
    List<Column.Kind> kinds;
    if (comparison == Comparison.CONTAINS
        || (comparison == Comparison.IS && Spelling.isCode(operand))) {
      kinds = List.of();
    } else if (comparison == Comparison.IS) {
      // "1" must not find "true", which is another member of the same field.
      boolean word =
          !operand.isEmpty() && Character.isLetter(operand.charAt(0)) && operand.length() > 1;
      kinds = List.of(word ? Column.Kind.BOOLEAN : Column.Kind.DECIMAL, Column.Kind.TIME);
    } else {
      kinds = List.of(Column.Kind.DECIMAL, Column.Kind.TIME, Column.Kind.DURATION);
    }
    return kinds.stream()
        .flatMap(kind -> attempt(new Column(name, kind), comparison, operand, zone).stream())
        .filter(reading -> reading.match() instanceof ValueMatch.Range)
        .toList();
  }

  private static Optional<Condition> attempt(
      Column column, Comparison comparison, String operand, ZoneId zone) {
    try {
      return Optional.of(Condition.of(column, comparison, operand, zone));
    } catch (Mismatch otherKind) {
      return Optional.empty();
    }
  }
}
