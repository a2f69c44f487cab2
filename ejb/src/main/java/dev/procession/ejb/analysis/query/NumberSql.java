package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.fact.SplitNumber;
import java.math.BigDecimal;
import java.util.List;

/** A {@link SplitNumber} in SQL. Its whole part is null where it is absent. */
public record NumberSql(Query whole, Query fraction, Query rest) {
  static final Query NO_NUMBER = Query.of("NULL::BIGINT");
  static final Query NO_FRACTION = Query.of("0::BIGINT");
  public static final Query NO_TEXT = Query.of("NULL::VARCHAR");

  static NumberSql whole(Query whole) {
    return new NumberSql(whole, NO_FRACTION, NO_TEXT);
  }

  static NumberSql stored(FactColumns columns, String name) {
    return new NumberSql(
        requireNonNullElse(columns.find(name, FactColumns.Piece.WHOLE), NO_NUMBER),
        requireNonNullElse(columns.find(name, FactColumns.Piece.FRACTION), NO_FRACTION),
        requireNonNullElse(columns.find(name, FactColumns.Piece.REST), NO_TEXT));
  }

  public List<Query> parts() {
    return List.of(whole, fraction, rest);
  }

  /** Whether every instance's is a whole number. */
  public boolean isWhole() {
    return fraction.equals(NO_FRACTION) && rest.equals(NO_TEXT);
  }

  public Query isPresent() {
    return Query.of("? IS NOT NULL", whole);
  }

  /** Compares it exactly, by one of {@code = < <= > >=}. */
  public Query is(String comparison, BigDecimal value) {
    SplitNumber other = SplitNumber.of(value);
    Query theirs = Query.number(other.whole());
    if (comparison.equals(">=")
        && other.fraction() == 0
        && other.rest() == null
        && other.whole() != Long.MIN_VALUE) {
      return Query.of("(? >= ?)", whole, theirs);
    }
    Query fractions = Query.of("? = ?", fraction, Query.number(other.fraction()));
    Query rests =
        Query.of("coalesce(?, '') " + comparison + " ?", rest, Strings.nullToEmpty(other.rest()));
    if (comparison.equals("=")) {
      return Query.of("(? = ? AND ? AND ?)", whole, theirs, fractions, rests);
    }
    // The first condition alone lets DuckDB skip whole blocks of rows.
    return Query.of(
        "(? %1$s= ? AND (? %1$s ? OR ? %1$s ? OR (? AND ?)))".formatted(comparison.charAt(0)),
        whole,
        theirs,
        whole,
        theirs,
        fraction,
        Query.number(other.fraction()),
        fractions,
        rests);
  }
}
