package dev.procession.bench.idle;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.bench.rig.RunFigures;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A server with a thousand paid orders, and then with a million, each waiting for its deadline. */
public final class Idle implements Benchmark {
  private static final int FEW = 1000;
  private static final String PAID =
      """
      {"specversion":"1.0","id":"paid","source":"shop","type":"Paid","process":"orders","subject":"%s"}""";

  /**
   * One size. The processor and the restart are medians of their runs.
   *
   * @param heapMebibytes in use right after the events came, with the broker's
   * @param processorPercent of one core, for server and database
   * @param residentMebibytes of the server's JVM, idle after a restart
   */
  public record Cost(
      int instances,
      double heapMebibytes,
      double processorPercent,
      double restartSeconds,
      double residentMebibytes) {}

  /** Both sizes. */
  public record Costs(Cost few, Cost many) implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of(
          "idleProcessor", many.processorPercent / few.processorPercent,
          "idleRestart", many.restartSeconds / few.restartSeconds);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("Open instances, each with a deadline and a message group:");
      for (Cost cost : List.of(few, many)) {
        output.line(
            "  %,9d: %.0f MiB of heap, %.1f%% of a core, a restart in %.1f s, %.0f MiB resident",
            cost.instances,
            cost.heapMebibytes,
            cost.processorPercent,
            cost.restartSeconds,
            cost.residentMebibytes);
      }
    }
  }

  @Override
  public Costs run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    try (Rig rig = new Rig(settings -> settings)) {
      rig.deploy("orders", Files.readString(Rig.inCheckout("examples/orders.yaml")));
      Cost few = measure(rig, 0, FEW, quick, output);
      return new Costs(few, measure(rig, FEW, quick ? 100_000 : 1_000_000, quick, output));
    }
  }

  private static Cost measure(Rig rig, int from, int instances, boolean quick, ResultPrinter output)
      throws IOException, SQLException {
    try (Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      IntStream.range(from, instances)
          .forEach(n -> producer.send(PAID.formatted("O-" + n), "O-" + n));
      producer.commit();
    }
    rig.awaitApplied();
    Footprint footprint = new Footprint(rig.server());
    double heap = footprint.heapMebibytes();
    RunFigures figures = new RunFigures(output);
    int runs = quick ? 1 : 3;
    for (int run = 0; run < runs; run++) {
      long begun = System.nanoTime();
      rig.crash();
      figures.add("restart", (System.nanoTime() - begun) / 1e9);
    }
    // The compiler is busy for a while after a start.
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(quick ? 10 : 20));
    for (int run = 0; run < runs; run++) {
      figures.add("processor", footprint.processorPercent(Duration.ofSeconds(10)));
    }
    double resident = footprint.residentMebibytes();
    Rig.expect("open orders", instances, rig.kpi("orders", "open"));
    try (Connection database = rig.connect()) {
      Rig.expect("deadlines", instances, Rig.number(database, "SELECT count(due) FROM instance"));
    }
    return new Cost(
        instances, heap, figures.median("processor"), figures.median("restart"), resident);
  }
}
