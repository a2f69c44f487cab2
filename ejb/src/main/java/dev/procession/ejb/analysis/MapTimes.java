package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.NumberSql;
import dev.procession.ejb.analysis.query.Percentiles;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.SumsSql;
import dev.procession.engine.kpi.Aggregate;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.map.View;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The times on the edges and activities of some instances' map, by the numbers of their marks. */
record MapTimes(Selection selection, View view) {
  private static final NumberSql TIME =
      new NumberSql(Query.of("seconds"), Query.of("nanos::BIGINT * 1000000000"), NumberSql.NO_TEXT);

  private static final SumsSql SUMS = new SumsSql(TIME, Measure.Function.SUM);

  /** DuckDB's median holds each value outside its memory limit: up to about 100 MB for so many. */
  private static final long MOST_HELD = 6_000_000;

  /** It is a float of nanoseconds, which is exact up to here, at 52 days. */
  private static final BigDecimal LONGEST_EXACT = BigDecimal.valueOf(1L << 52, 9);

  Map<Long, Sums> sums() {
    Query query = Query.of("SELECT mark, ? FROM ? GROUP BY ALL", SUMS.columns(), rows());
    return selection.facts().merged(query, FactRow::number, SUMS::read, Sums::plus);
  }

  /**
   * Takes DuckDB's own median where that is safe, since it needs only one pass.
   *
   * @param runs how many runs of activities the map has. Each has an edge that leads to it.
   */
  Map<Long, Percentiles.Found> medians(long runs) {
    // A step may also have a duration, and several edges.
    if ((view == View.EVENTS ? runs : 3 * runs) <= MOST_HELD) {
      Query query =
          Query.of(
              """
              SELECT mark, (2 * median(least(seconds, 1000000000) * 1000000000 + nanos))::BIGINT, ?
              FROM ? GROUP BY ALL
              """,
              SUMS.columns(),
              rows());
      Map<Long, Percentiles.Found> medians =
          selection
              .facts()
              .merged(
                  query,
                  FactRow::number,
                  row ->
                      new Percentiles.Found(
                          requireNonNull(
                              Aggregate.plain(
                                  BigDecimal.valueOf(row.number(), 9)
                                      .divide(BigDecimal.valueOf(2)))),
                          SUMS.read(row)),
                  (one, other) -> one);
      if (medians.values().stream()
          .allMatch(median -> median.value().compareTo(LONGEST_EXACT) < 0)) {
        return medians;
      }
    }
    return Percentiles.of(
        selection.facts(), 50, TIME, rows(), List.of(Query.of("mark")), FactRow::number);
  }

  private Query rows() {
    return Query.of(
        "(SELECT unnest(timed) AS mark, unnest(seconds) AS seconds, unnest(nanos) AS nanos FROM ?)",
        selection.paths(view));
  }
}
