package dev.procession.bench.questions;

import dev.procession.bench.rig.Benchmark;
import dev.procession.cli.terminal.ResultPrinter;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * What {@link FilteredQuestions} has measured.
 *
 * @param loads with no viewer, one, and many
 * @param freshMillis the median from an acknowledged event until a filtered figure shows it
 * @param peakMebibytes the JVM's highest resident memory, with the broker
 */
public record QuestionFigures(
    int instances,
    long events,
    List<Timing> timings,
    List<Audience.Load> loads,
    double freshMillis,
    double highestFreshMillis,
    double loadAnewSeconds,
    double fileMebibytes,
    double peakMebibytes)
    implements Benchmark.Figures {
  private static final double ANSWER_TARGET_MILLIS = 500;
  private static final double FRESH_TARGET_MILLIS = 1000;

  /**
   * One question under one filter. The times are medians, in milliseconds.
   *
   * @param small with a tenth of the instances
   * @param rows the reference, with all instances
   */
  public record Timing(
      String question, String filter, long chosen, double small, double large, double rows) {}

  /** Each ratio of the filtered questions is that of the worst among them. */
  @Override
  public Map<String, Double> ratios() {
    Timing whole = timings.get(0);
    return Map.of(
        "dashboardGrowth", whole.large / whole.small,
        "dashboardScan", whole.large / whole.rows,
        "questionTime", filtered(Timing::large).max().orElseThrow() / ANSWER_TARGET_MILLIS,
        "questionToRows", filtered(it -> it.rows / it.large).min().orElseThrow(),
        "questionTenfold", filtered(it -> it.large / it.small).max().orElseThrow(),
        "viewers", viewers(),
        "freshness", highestFreshMillis / FRESH_TARGET_MILLIS);
  }

  private DoubleStream filtered(ToDoubleFunction<Timing> figure) {
    return timings.stream().filter(it -> it.chosen < instances).mapToDouble(figure);
  }

  /** Not a number where one viewer is lost in the noise. */
  private double viewers() {
    double one = cost(loads.get(1));
    return one > 0 ? cost(loads.get(2)) / one : Double.NaN;
  }

  /** Skipped polls count as much as answered ones, or a saturated server would look cheap. */
  private double cost(Audience.Load load) {
    return (load.percent() - loads.get(0).percent()) * load.due() / load.answered();
  }

  @Override
  public void print(ResultPrinter output) {
    output.line("Questions about %,d orders with %,d events, answers checked:", instances, events);
    output.line(
        "  Milliseconds, not cached       Keeps  A tenth      All  Growth  From rows  Faster");
    for (Timing it : timings) {
      output.line(
          "  %-29s %5.0f%% %,8.0f %,8.0f %7.1f %,10.0f %7.1f",
          it.question + ", " + it.filter,
          100.0 * it.chosen / instances,
          it.small,
          it.large,
          it.large / it.small,
          it.rows,
          it.rows / it.large);
    }
    for (Audience.Load load : loads) {
      output.line(
          "  Viewers: %2d, %5.1f%% of a core. %d of %d polls answered in %,.0f ms, %d with older facts.",
          load.viewers(), load.percent(), load.answered(), load.due(), load.millis(), load.older());
    }
    output.line("  %d viewers cost %.1f times as much as one.", loads.get(2).viewers(), viewers());
    output.line(
        "  A change shows after %,.0f ms, and at most %,.0f.", freshMillis, highestFreshMillis);
    output.line(
        "  The facts take %,.0f MiB, and %.1f s to load anew. The JVM's peak is %,.0f MiB resident.",
        fileMebibytes, loadAnewSeconds, peakMebibytes);
  }
}
