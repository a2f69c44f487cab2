package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.fact.SplitNumber;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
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

  /**
   * The aggregates that {@link #readSums} takes, as far as a function needs them. A query with them
   * must group by all its other columns, and its reader must add up the rows of one group: a number
   * with further digits makes a row of its own.
   */
  public Query sums(Measure.Function function) {
    boolean all = function == Measure.Function.SUMMARY;
    boolean squares = function == Measure.Function.STDDEV;
    Query scaled = Query.of("?::HUGEINT * " + SplitNumber.ONE + " + ?", whole, fraction);
    Query zero = Query.of("0");
    List<Query> columns = new ArrayList<>();
    for (Query part : List.of(whole, fraction)) {
      columns.add(
          rest.equals(NO_TEXT) ? zero : Query.of("CASE WHEN ? IS NOT NULL THEN ? END", rest, part));
    }
    columns.addAll(List.of(rest, Query.of("count(*)")));
    columns.add(function == Measure.Function.COUNT ? zero : Query.of("sum(?)", whole));
    columns.add(fraction.equals(NO_FRACTION) ? zero : Query.of("sum(?)", fraction));
    for (List<Query> pair :
        List.of(List.of(whole, whole), List.of(whole, fraction), List.of(fraction, fraction))) {
      columns.add(
          squares
              ? Query.of("sum((?::HUGEINT * ?)::BIGNUM)::VARCHAR", pair.get(0), pair.get(1))
              : zero);
    }
    columns.add(all || function == Measure.Function.MIN ? Query.of("min(?)", scaled) : zero);
    columns.add(all || function == Measure.Function.MAX ? Query.of("max(?)", scaled) : zero);
    return Query.list(columns);
  }

  public static Sums readSums(FactRow row) throws SQLException {
    SplitNumber longer = new SplitNumber(row.number(), row.number(), row.textOrNull());
    long count = row.number();
    if (longer.rest() != null) {
      return Sums.of(longer.value(), count);
    }
    BigDecimal sum = row.large().add(unscaled(row.large()));
    BigDecimal squares =
        row.large()
            .add(unscaled(row.large().multiply(BigDecimal.valueOf(2)).add(unscaled(row.large()))));
    return count == 0
        ? Sums.NONE
        : new Sums(count, sum, squares, unscaled(row.large()), unscaled(row.large()));
  }

  private static BigDecimal unscaled(BigDecimal scaled) {
    return scaled.signum() == 0 ? BigDecimal.ZERO : scaled.scaleByPowerOfTen(-SplitNumber.PLACES);
  }
}
