package dev.procession.bench.throughput;

import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Rig;
import dev.procession.bench.rig.RunFigures;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A backlog of one million events and one of ten million, in turns on one server with its usual
 * heap.
 */
public final class Paged implements Benchmark {
  /**
   * Events a second, and the MiB of heap that are in use while the whole backlog waits. Each is the
   * median of its runs.
   */
  public record Rates(
      int events, int runs, double small, double large, double smallHeap, double largeHeap)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("tenfold", large / small);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("Backlogs that the broker pages to disk, totals checked:");
      output.line("  %,10d events: %,7.0f a second, in %.0f MiB of heap", events, small, smallHeap);
      output.line(
          "  %,10d events: %,7.0f a second, in %.0f MiB: %.2f of the rate",
          10 * events, large, largeHeap, large / small);
    }
  }

  @Override
  public Rates run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    int events = quick ? Throughput.MILLION / 10 : Throughput.MILLION;
    int runs = quick ? 1 : Throughput.RUNS;
    try (Rig rig = new Rig(settings -> settings)) {
      Drains drains = new Drains(rig);
      RunFigures figures = new RunFigures(output);
      drains.procession(Throughput.WARM_UP, Orders.Shape.PLAIN);
      for (int run = 0; run < runs; run++) {
        measure(rig, drains, events, "small", figures);
        measure(rig, drains, 10 * events, "large", figures);
      }
      return new Rates(
          events,
          runs,
          figures.median("small"),
          figures.median("large"),
          figures.median("small heap"),
          figures.median("large heap"));
    }
  }

  private static void measure(
      Rig rig, Drains drains, int events, String backlog, RunFigures figures) throws SQLException {
    Runnable whenFull = () -> figures.add(backlog + " heap", heapWhilePaged(rig));
    figures.add(backlog, drains.procession(events, Orders.Shape.PLAIN, whenFull));
  }

  private static double heapWhilePaged(Rig rig) {
    try (Stream<Path> files = Files.walk(rig.folder().resolve("server/data"))) {
      if (files.filter(file -> file.toString().endsWith(".page")).count() < 2) {
        throw new Failure("Expected the broker to page the backlog, but found no pages.");
      }
      return new Footprint(rig.server()).heapMebibytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
