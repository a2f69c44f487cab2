package dev.procession.bench.questions;

import dev.procession.cli.terminal.Failure;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.model.Model;
import dev.procession.engine.tally.Tallies;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/**
 * The server's answers, computed from PostgreSQL's instance rows. It is timed over JDBC, with no
 * HTTP and no page to render. PostgreSQL may use parallel workers, and has the memory to sort and
 * group.
 *
 * <ul>
 *   <li>The dashboard: the summary, and each tile's value, trend by day and first breakdown. One
 *       scan makes a small cube for the sums, and two more give the exact percentiles. It leaves
 *       out the comparisons with the period before, and the share of late orders, which is a
 *       quotient.
 *   <li>The table: the count and the average total by region and carrier, in one scan.
 *   <li>The map: SQL filters the rows, and one thread decodes their states and adds up the counts
 *       and times. It leaves out the edges' medians, which the server gives and no state holds.
 *   <li>The variants, which the map's page adds: the count, average span and median span of the
 *       eight commonest.
 * </ul>
 *
 * Each answer is a set of figures under the names that {@link ServerFigures} gives them.
 */
record RowReference(Connection database, Model model) {
  private static final String CHOSEN =
      """
      WITH chosen AS NOT MATERIALIZED (
        SELECT started, ended, events, variant,
               coalesce("values" ->> 'region', '(none)') AS region,
               coalesce("values" ->> 'carrier', '(none)') AS carrier,
               ("values" ->> 'total')::numeric AS total, ("values" ->> 'toShip')::numeric AS to_ship,
               ("values" ->> 'late')::bigint > 0 AS late,
               ("values" ->> 'duration')::float8 AS duration, ("values" ->> 'span')::float8 AS span
        FROM instance WHERE %s)
      """;

  private static final String DASHBOARD =
      """
      , cube AS MATERIALIZED (
        SELECT started::date AS day, ended::date AS last_day, region, carrier, count(*) AS orders,
               count(*) FILTER (WHERE late) AS late, sum(events) AS events, sum(total) AS total,
               max(total) AS largest, sum(to_ship) AS to_ship, count(to_ship) AS timed
        FROM chosen GROUP BY 1, 2, 3, 4),
      moves AS (
        SELECT day, orders FROM cube
        UNION ALL SELECT last_day, -orders FROM cube WHERE last_day IS NOT NULL)
      SELECT concat_ws('/', 'orders', day, region), sum(orders) FROM cube
      GROUP BY GROUPING SETS ((), (day), (region))
      UNION ALL SELECT concat_ws('/', 'lateOrders', day, region), sum(late) FROM cube
      GROUP BY GROUPING SETS ((), (day), (region))
      UNION ALL SELECT concat_ws('/', 'revenue', day, region), sum(total) FROM cube
      WHERE day >= date_trunc('month', now()) GROUP BY GROUPING SETS ((), (day), (region))
      UNION ALL SELECT concat_ws('/', 'largest', day), max(largest) FROM cube GROUP BY ROLLUP (day)
      UNION ALL SELECT concat_ws('/', 'timeToShip', day, carrier), sum(to_ship) / nullif(sum(timed), 0)
      FROM cube WHERE day > current_date - 30 GROUP BY GROUPING SETS ((), (day), (carrier))
      UNION ALL SELECT 'open', sum(orders) FROM moves
      UNION ALL SELECT 'open/' || day, sum(sum(orders)) OVER (ORDER BY day) FROM moves GROUP BY day
      UNION ALL SELECT 'events', sum(events) FROM cube
      UNION ALL SELECT concat_ws('/', 'slowDelivery', ended::date),
                       percentile_cont(0.9) WITHIN GROUP (ORDER BY duration)::numeric
      FROM chosen WHERE ended >= current_date - 29 GROUP BY ROLLUP (ended::date)
      UNION ALL SELECT unnest(ARRAY['variants', 'span']), unnest(ARRAY[
        count(DISTINCT variant), percentile_cont(0.5) WITHIN GROUP (ORDER BY span)::numeric])
      FROM chosen
      """;

  private static final String TABLE =
      """
      SELECT concat_ws('/', region, carrier, unnest(ARRAY['instances', 'value'])),
             unnest(ARRAY[count(*), avg(total)])
      FROM chosen GROUP BY region, carrier
      """;

  private static final String VARIANTS =
      """
      SELECT concat_ws('/', id, unnest(ARRAY['instances', 'avg', 'median'])),
             unnest(ARRAY[instances, average, median]::numeric[])
      FROM (
        SELECT lpad(to_hex(variant), 16, '0') COLLATE "C" AS id, count(*) AS instances,
               avg(span) AS average, percentile_cont(0.5) WITHIN GROUP (ORDER BY span) AS median
        FROM chosen GROUP BY variant ORDER BY 2 DESC, 1 LIMIT 8) commonest
      """;

  /** Prepares a connection of its own. */
  static RowReference on(Connection database, Model model) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(
          "SET work_mem = '256MB'; SET jit = off; SET TIME ZONE '" + model.zone() + "'");
    }
    database.setAutoCommit(false);
    return new RowReference(database, model);
  }

  Map<String, BigDecimal> dashboard(OrderFilter filter) {
    return figures(filter, DASHBOARD);
  }

  Map<String, BigDecimal> table(OrderFilter filter) {
    return figures(filter, TABLE);
  }

  Map<String, BigDecimal> mapAndVariants(OrderFilter filter) {
    Map<String, BigDecimal> figures = map(filter);
    figures.putAll(figures(filter, VARIANTS));
    return figures;
  }

  Map<String, BigDecimal> map(OrderFilter filter) {
    Tallies tallies = new Tallies();
    each(
        "SELECT id, state FROM instance WHERE " + filter.condition,
        5000,
        row ->
            Instance.fromBytes(model, row.getString(1), row.getBytes(2))
                .values()
                .tally(tallies, 1));
    Map<String, BigDecimal> figures = new HashMap<>();
    tallies
        .nonZero()
        .forEach(
            (key, tally) -> {
              if (key.kind().equals(MapKind.ACTIVITY.kind())) {
                figures.put(key.name(), BigDecimal.valueOf(tally.count()));
              } else if (key.kind().equals(MapKind.EDGE.kind())) {
                String edge = key.name() + "/" + key.target();
                figures.put(edge + "/count", BigDecimal.valueOf(tally.count()));
                figures.put(edge + "/total", tally.seconds());
              }
            });
    return figures;
  }

  private Map<String, BigDecimal> figures(OrderFilter filter, String query) {
    Map<String, BigDecimal> figures = new HashMap<>();
    // A query that is fetched in parts gets no parallel workers.
    each(
        CHOSEN.formatted(filter.condition) + query,
        0,
        row -> {
          BigDecimal value = row.getBigDecimal(2);
          if (value != null) {
            figures.put(row.getString(1), value);
          }
        });
    return figures;
  }

  private interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  private void each(String query, int rowsAtOnce, RowVisitor visitor) {
    try (Statement statement = database.createStatement()) {
      statement.setFetchSize(rowsAtOnce);
      try (ResultSet rows = statement.executeQuery(query)) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
      database.commit();
    } catch (SQLException e) {
      throw new Failure(e, "A query of the reference failed: %s", e.getMessage());
    }
  }
}
