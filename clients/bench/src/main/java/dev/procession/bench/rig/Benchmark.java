package dev.procession.bench.rig;

import dev.procession.cli.terminal.ResultPrinter;
import java.util.Map;

/** One benchmark. It checks its own totals, and throws rather than report on a wrong result. */
public interface Benchmark {
  /**
   * Runs it, and tells of its progress in notes.
   *
   * @param quick whether to use less input and fewer repeats
   */
  Figures run(boolean quick, ResultPrinter output) throws Exception;

  /** What was measured: a record, which {@code --json} prints as it is. */
  interface Figures {
    /** Its headline ratios, under names that no other benchmark uses. */
    Map<String, Double> ratios();

    void print(ResultPrinter output);
  }
}
