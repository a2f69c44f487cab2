package dev.procession.bench.questions;

import dev.procession.bench.rig.Benchmark;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.forecast.Backtest;
import dev.procession.engine.forecast.GivenLogs;
import dev.procession.engine.forecast.Past;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.model.Model;
import dev.procession.parquet.ParquetRows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The error of forecasts on a log, each of whose instances ends at its last event. It needs no
 * server.
 */
public record Backtests(@Nullable Path log) implements Benchmark {
  private static final double DAY = Duration.ofDays(1).toSeconds();

  /** Errors are mean absolute ones, in days. */
  public record Errors(
      int learnedFrom,
      int heldBack,
      long forecasts,
      double days,
      double naiveDays,
      double rangeHeld,
      double seconds)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("forecastError", days / naiveDays);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line(
          "Learned from %,d instances, and made %,d forecasts for %,d later ones, in %.1f s.",
          learnedFrom, forecasts, heldBack, seconds);
      output.line(
          "  Off by %.2f days, against %.2f for the mean after as many events: %.2f",
          days, naiveDays, days / naiveDays);
      output.line("  The 80%% range held in %.1f%%.", 100 * rangeHeld);
    }
  }

  @Override
  public Errors run(boolean quick, ResultPrinter output) throws IOException {
    GivenLogs logs = new GivenLogs(Model.none("log"), Instant.now());
    if (log == null) {
      OrderYear year =
          new OrderYear("log", Instant.parse("2026-01-01T00:00:00Z"), 0, quick ? 2000 : 20_000);
      IntStream.range(0, year.orders())
          .mapToObj(year::events)
          .flatMap(List::stream)
          .map(CloudEvents::read)
          .forEach(logs::add);
    } else {
      try (LogFile file =
          LogFile.open(
              log, ImportOptions.of("log", ImportOptions.UTC, Map.of()), ParquetRows::new)) {
        file.read(events -> events.forEach(logs::add), row -> {});
      }
    }
    Past past = logs.past();
    long begun = System.nanoTime();
    Backtest test = Backtest.of(past, Long.MAX_VALUE);
    Backtest.End end = test.end();
    if (end == null) {
      throw new Failure("Expected a log with enough instances of three events or more.");
    }
    return new Errors(
        test.learnedFrom(),
        test.heldBack(),
        end.forecasts(),
        end.error() / DAY,
        end.naiveError() / DAY,
        end.rangeHeld(),
        (System.nanoTime() - begun) / 1e9);
  }
}
