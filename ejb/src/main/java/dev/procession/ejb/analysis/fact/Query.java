package dev.procession.ejb.analysis.fact;

import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A statement for the facts, or a part of one. Only the program's own words go into its text.
 * Everything else is a parameter, so users' text never becomes SQL.
 *
 * @param parameters each a text, a number or a truth, or a list of {@link Texts} or {@link Numbers}
 */
public record Query(String text, List<Object> parameters) {
  public static final Query TRUE = of("true");
  public static final Query FALSE = of("false");

  /** A parameter of the type {@code VARCHAR[]}. */
  public record Texts(List<String> values) {}

  /** A parameter of the type {@code BIGINT[]}. */
  public record Numbers(List<Long> values) {}

  /** Each {@code ?} takes one argument. A query is put in its place, and all else is bound. */
  public static Query of(String template, Object... arguments) {
    List<String> parts = Splitter.on('?').splitToList(template);
    Preconditions.checkArgument(parts.size() == arguments.length + 1, template);
    StringBuilder text = new StringBuilder(parts.get(0));
    List<Object> parameters = new ArrayList<>();
    for (int index = 0; index < arguments.length; index++) {
      if (arguments[index] instanceof Query part) {
        text.append(part.text);
        parameters.addAll(part.parameters);
      } else {
        text.append('?');
        parameters.add(arguments[index]);
      }
      text.append(parts.get(index + 1));
    }
    return new Query(text.toString(), List.copyOf(parameters));
  }

  /** A number in the text itself, so that equal expressions are seen to be equal. */
  public static Query number(long value) {
    return of("(" + value + ")");
  }

  public static Query list(List<Query> parts) {
    return join(", ", parts);
  }

  public static Query all(List<Query> conditions) {
    return conditions.isEmpty() ? TRUE : of("((?))", join(") AND (", conditions));
  }

  public static Query any(List<Query> conditions) {
    return conditions.isEmpty() ? FALSE : of("((?))", join(") OR (", conditions));
  }

  private static Query join(String between, List<Query> parts) {
    return of(String.join(between, Collections.nCopies(parts.size(), "?")), parts.toArray());
  }
}
