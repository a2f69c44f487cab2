package dev.procession.bench.throughput;

import com.google.common.math.Quantiles;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Rig;
import dev.procession.bench.rig.RunFigures;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Procession, a message-driven bean and the broker alone, in turns on one server. */
public final class Throughput implements Benchmark {
  static final int WARM_UP = 300_000;
  static final int MILLION = 1_000_000;
  static final int RUNS = 3;

  private static final List<Integer> SESSIONS = List.of(1, 4, 8, 15, 30);
  private static final int BEAN_TRIAL = 8_000;

  /** The batch age of the orders model, and the 400 ms that may come on top. */
  private static final double LATENCY_TARGET_MILLIS = 500;

  /**
   * Events a second, each the median of its runs.
   *
   * @param trials the bean's rate with each number of sessions
   * @param more null in a quick run
   * @param samples the figures of the single runs
   */
  public record Rates(
      int events,
      int runs,
      double procession,
      double mdb,
      double broker,
      int sessions,
      Map<Integer, Double> trials,
      @Nullable More more,
      Map<String, Collection<Double>> samples)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      Map<String, Double> ratios =
          new HashMap<>(Map.of("mdb", procession / mdb, "broker", procession / broker));
      if (more != null) {
        ratios.put("wide", more.wide / mdb);
        ratios.put("late", more.late / procession);
        ratios.put("computeAgain", more.computeAgain / procession);
        ratios.put("disk", more.bytes / more.mdbBytes);
        ratios.put("diskWide", more.wideBytes / more.mdbBytes);
        ratios.put("latency", more.p99Millis / LATENCY_TARGET_MILLIS);
      }
      return ratios;
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("A backlog of %,d order events, totals checked:", events);
      output.line("  Procession           %,9.0f events a second", procession);
      output.line("  Message-driven bean  %,9.0f, with %d sessions", mdb, sessions);
      output.line("  The broker alone     %,9.0f", broker);
      output.line(
          "  Procession is %.1f times the bean, and %.2f of the broker.",
          procession / mdb, procession / broker);
      if (more != null) {
        output.line(
            "  100,000 interwoven   %,9.0f, %.1f times the bean", more.wide, more.wide / mdb);
        output.line(
            "  One in twenty late   %,9.0f, %.2f of the rate in order",
            more.late, more.late / procession);
        output.line(
            "  A new model version  %,9.0f, %.2f times the live rate",
            more.computeAgain, more.computeAgain / procession);
        output.line(
            "  On disk: %.0f bytes an event, %.0f with 100,000 interwoven; the bean takes %.0f.",
            more.bytes, more.wideBytes, more.mdbBytes);
        output.line(
            "  At %,.0f a second, 99%% show in the KPI API within %.0f ms.",
            more.scheduled, more.p99Millis);
      }
    }
  }

  /**
   * The other workloads, in events a second, and the bytes that an event takes on disk.
   *
   * @param scheduled the rate at which the latency is measured
   */
  public record More(
      double wide,
      double late,
      double computeAgain,
      double bytes,
      double wideBytes,
      double mdbBytes,
      double scheduled,
      double p99Millis) {}

  @Override
  public Rates run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    Path reference = Rig.inCheckout("clients/bench/target/procession-bench-reference.jar");
    try (Rig rig = new Rig(settings -> settings.alsoDeploying(reference))) {
      Drains drains = new Drains(rig);
      output.note("Warming up ...");
      drains.procession(WARM_UP, Orders.Shape.PLAIN);
      drains.broker(WARM_UP / 2);
      drains.bean(2 * BEAN_TRIAL, 8);
      Map<Integer, Double> trials = new TreeMap<>();
      for (int sessions : SESSIONS) {
        trials.put(sessions, drains.bean(Math.min(sessions, 4) * BEAN_TRIAL / 4, sessions));
        output.note("The bean with %d sessions: %,.0f a second", sessions, trials.get(sessions));
      }
      int sessions = Collections.max(trials.entrySet(), Map.Entry.comparingByValue()).getKey();
      int events = quick ? MILLION / 2 : MILLION;
      int runs = quick ? 1 : RUNS;
      RunFigures samples = new RunFigures(output);
      double top = Collections.max(trials.values());
      for (int run = 0; run < runs; run++) {
        double bean = drains.bean(2 * BEAN_TRIAL, sessions);
        top = Math.max(top, bean);
        samples.add("bean", bean);
        samples.add("bean's bytes", drains.bytes(true) / (2.0 * BEAN_TRIAL));
        samples.add("broker", drains.broker(events));
        samples.add("plain", drains.procession(events, Orders.Shape.PLAIN));
        // Over all events since the tables were empty, since a later run also fills earlier pages.
        samples.add("plain bytes", drains.bytes(false) / (WARM_UP + (run + 1.0) * events));
      }
      return new Rates(
          events,
          runs,
          samples.median("plain"),
          samples.median("bean"),
          samples.median("broker"),
          sessions,
          trials,
          quick ? null : more(rig, drains, 3 * top, samples),
          samples.all());
    }
  }

  /** New versions come last, since the old ones are swept away for a while afterwards. */
  private static More more(Rig rig, Drains drains, double scheduled, RunFigures samples)
      throws IOException, SQLException {
    for (int run = 0; run < RUNS; run++) {
      long before = drains.bytes(false);
      samples.add("wide", drains.procession(MILLION, Orders.Shape.WIDE));
      samples.add("wide bytes", (drains.bytes(false) - before) / (double) MILLION);
      samples.add("late", drains.procession(MILLION, Orders.Shape.LATE));
    }
    // The first run warms up the KPI route and small rounds, while the database tidies up.
    new Latency(rig, scheduled).measure(drains);
    for (int run = 0; run < RUNS; run++) {
      double[] millis = new Latency(rig, scheduled).measure(drains);
      samples.add("latency", Quantiles.percentiles().index(99).compute(millis));
      samples.add("latency's median", Quantiles.median().compute(millis));
    }
    for (int run = 0; run < RUNS; run++) {
      samples.add("new version", drains.recompute());
    }
    return new More(
        samples.median("wide"),
        samples.median("late"),
        samples.median("new version"),
        samples.median("plain bytes"),
        samples.median("wide bytes"),
        samples.median("bean's bytes"),
        scheduled,
        samples.median("latency"));
  }
}
