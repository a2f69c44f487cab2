package dev.procession.bench.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/**
 * The orders dashboard with some instances and with ten times as many, beside a scan of their rows.
 */
public final class Dashboard implements Benchmark {
  private static final String PROCESS = "orders";
  private static final int WARM_UP = 150;
  private static final int PAGES = 51;
  private static final int SCANS = 3;

  /**
   * The dashboard's aggregates from the instance rows, in one pass: for all, by day, by region and
   * by carrier. Gives how many instances that covered.
   */
  private static final String SCAN =
      """
      WITH i AS (
        SELECT date_trunc('day', started, 'Europe/Berlin') AS day, started, ended, v.*
        FROM instance, jsonb_to_record("values") AS v (
          region text, carrier text, total numeric, "toShip" numeric, late bigint, duration float8,
          span float8)),
      aggregates AS MATERIALIZED (
        SELECT count(*) AS orders, count(*) FILTER (WHERE ended IS NULL), max(total),
               sum(total) FILTER (WHERE started >= date_trunc('month', now(), 'Europe/Berlin')),
               avg("toShip") FILTER (WHERE started >= now() - interval '30 days'),
               count(*) FILTER (WHERE late > 0) AS late
        FROM i GROUP BY GROUPING SETS ((), (day), (region), (carrier))),
      percentiles AS MATERIALIZED (
        SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY span) AS median,
               percentile_disc(0.9) WITHIN GROUP (ORDER BY duration)
                 FILTER (WHERE ended >= now() - interval '30 days') AS p90
        FROM i)
      SELECT max(orders) FROM aggregates, percentiles
      """;

  /**
   * Medians, in milliseconds.
   *
   * @param small the whole page with a tenth of the instances
   */
  public record Times(int instances, double small, double large, double scan) implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("dashboardGrowth", large / small, "dashboardScan", large / scan);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("The dashboard of the orders model, totals checked:");
      output.line("  With %,9d instances  %,8.1f ms", instances / 10, small);
      output.line(
          "  With %,9d instances  %,8.1f ms: %.2f times as long", instances, large, large / small);
      output.line(
          "  A scan of their rows      %,8.1f ms: the page takes %.3f of that", scan, large / scan);
    }
  }

  @Override
  public Times run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    int instances = quick ? 100_000 : 1_000_000;
    try (Rig rig = new Rig(settings -> settings);
        Connection database = rig.connect()) {
      rig.deploy(PROCESS, Files.readString(Rig.inCheckout("examples/orders.yaml")));
      Quarter quarter = new Quarter(Instant.now());
      double small = page(rig, quarter, 0, instances / 10, output);
      double large = page(rig, quarter, instances / 10, instances, output);
      double scan =
          median(SCANS, () -> Rig.expect("scanned", instances, Rig.number(database, SCAN)));
      return new Times(instances, small, large, scan);
    }
  }

  private static double page(Rig rig, Quarter quarter, int from, int to, ResultPrinter output)
      throws SQLException {
    output.note("Filling up to %,d instances ...", to);
    try (Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      quarter.send(producer, from, to);
    }
    rig.awaitApplied();
    // Otherwise PostgreSQL does this by itself while the pages are timed.
    rig.execute("VACUUM ANALYZE");
    Rig.expect("orders", to, rig.kpi(PROCESS, "orders"));
    Runnable page = () -> read(rig, String.format(Locale.ENGLISH, ">%,d ", to));
    median(WARM_UP, page);
    return median(PAGES, page);
  }

  private static void read(Rig rig, String expected) {
    try (InputStream page = rig.api().download("/processes/" + PROCESS)) {
      if (!new String(page.readAllBytes(), UTF_8).contains(expected)) {
        throw new Failure("Expected the dashboard to show the number of orders.");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double median(int runs, Runnable work) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      long begun = System.nanoTime();
      work.run();
      millis[run] = (System.nanoTime() - begun) / 1e6;
    }
    return Quantiles.median().compute(millis);
  }
}
