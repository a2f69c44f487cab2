package dev.procession.bench.questions;

import dev.procession.cli.terminal.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the benchmarks {@code questions}, {@code queue} and {@code kpis}. */
public final class QuestionSizes {
  @Option(
      names = "--instances",
      paramLabel = "N",
      description =
          "For questions and queue (default: 1000000), and for each run of kpis (30000)."
              + " --quick takes a tenth.")
  private @Nullable Integer instances;

  @Option(
      names = "--reads",
      paramLabel = "N",
      description = "For questions: timed reads of each. Default: 7.")
  private int reads = 7;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Of the reference of questions, and of kpis. Default: 3.")
  private @Nullable Integer runs;

  @Option(names = "--viewers", paramLabel = "N", description = "For questions. Default: 30.")
  private int viewers = 30;

  @Option(
      names = "--watch",
      paramLabel = "SECONDS",
      description = "For questions: how long viewers are measured. Default: 16.")
  private int watch = 16;

  @Option(
      names = "--changes",
      paramLabel = "N",
      description = "For questions: events a second while viewers watch. Default: 10.")
  private int changes = 10;

  /** Fails before a server is started. */
  void check() {
    atLeast("--instances", 1000, instances);
    atLeast("--reads", 1, reads);
    atLeast("--runs", 1, runs);
    atLeast("--viewers", 1, viewers);
    atLeast("--watch", 2, watch);
    atLeast("--changes", 1, changes);
  }

  private static void atLeast(String flag, int least, @Nullable Integer value) {
    if (value != null && value < least) {
      throw new Failure("Expected %s to be at least %d, but found %d.", flag, least, value);
    }
  }

  int instances(int usual, boolean quick) {
    if (instances != null) {
      return instances;
    }
    return quick ? usual / 10 : usual;
  }

  int runs(boolean quick) {
    if (runs != null) {
      return runs;
    }
    return quick ? 1 : 3;
  }

  int reads() {
    return reads;
  }

  int viewers() {
    return viewers;
  }

  Duration watch() {
    return Duration.ofSeconds(watch);
  }

  Duration betweenChanges() {
    return Duration.ofSeconds(1).dividedBy(changes);
  }
}
