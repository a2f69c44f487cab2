package dev.procession.ejb.analysis.query;

import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.fact.SplitNumber;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The aggregates of a number that one function needs. A query with them must group by all its other
 * columns. If the number is {@link #isPlain not plain}, the reader must also add up the rows of one
 * group, since a number with further digits makes a row of its own.
 */
public record SumsSql(NumberSql number, Measure.Function function) {
  /** Whether it adds no rows to a query, so that several can stand side by side. */
  public boolean isPlain() {
    return number.rest().equals(NumberSql.NO_TEXT) || !needsValues();
  }

  public Query columns() {
    Query whole = number.whole();
    Query fraction = number.fraction();
    List<Query> columns = new ArrayList<>(List.of(Query.of("count(?)", whole)));
    if (!isPlain()) {
      Stream.of(whole, fraction)
          .forEach(
              part ->
                  columns.add(Query.of("CASE WHEN ? IS NOT NULL THEN ? END", number.rest(), part)));
      columns.add(number.rest());
    }
    if (needsSum()) {
      columns.add(Query.of("sum(?), sum(?)", whole, fraction));
    }
    if (function == Measure.Function.STDDEV) {
      String product = "sum((?::HUGEINT * ?)::BIGNUM)::VARCHAR";
      columns.addAll(
          List.of(
              Query.of(product, whole, whole),
              Query.of(product, whole, fraction),
              Query.of(product, fraction, fraction)));
    }
    Query scaled = Query.of("?::HUGEINT * " + SplitNumber.ONE + " + ?", whole, fraction);
    if (needs(Measure.Function.MIN)) {
      columns.add(Query.of("min(?)", scaled));
    }
    if (needs(Measure.Function.MAX)) {
      columns.add(Query.of("max(?)", scaled));
    }
    return Query.list(columns);
  }

  public Sums read(FactRow row) throws SQLException {
    long count = row.number();
    if (!isPlain()) {
      SplitNumber longer = new SplitNumber(row.number(), row.number(), row.textOrNull());
      if (longer.rest() != null) {
        return Sums.of(longer.value(), count);
      }
    }
    BigDecimal sum = needsSum() ? readSum(row) : BigDecimal.ZERO;
    BigDecimal squares =
        function == Measure.Function.STDDEV
            ? row.large()
                .add(
                    unscaled(
                        row.large().multiply(BigDecimal.valueOf(2)).add(unscaled(row.large()))))
            : BigDecimal.ZERO;
    BigDecimal min = needs(Measure.Function.MIN) ? unscaled(row.large()) : null;
    BigDecimal max = needs(Measure.Function.MAX) ? unscaled(row.large()) : null;
    return count == 0 ? Sums.NONE : new Sums(count, sum, squares, min, max);
  }

  /** Reads the sums of the whole parts and of the fractions. */
  static BigDecimal readSum(FactRow row) throws SQLException {
    return row.large().add(unscaled(row.large()));
  }

  private boolean needsValues() {
    return needsSum() || needs(Measure.Function.MIN) || needs(Measure.Function.MAX);
  }

  private boolean needsSum() {
    return switch (function) {
      case OPEN, SUM, AVG, STDDEV, SUMMARY -> true;
      case COUNT, MIN, MAX, PERCENTILE, DISTINCT -> false;
    };
  }

  private boolean needs(Measure.Function extreme) {
    return function == extreme || function == Measure.Function.SUMMARY;
  }

  private static BigDecimal unscaled(BigDecimal scaled) {
    return scaled.signum() == 0 ? BigDecimal.ZERO : scaled.scaleByPowerOfTen(-SplitNumber.PLACES);
  }
}
