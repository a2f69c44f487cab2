package dev.procession.bench.patterns;

import static com.google.common.math.Quantiles.median;

import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.ResultPrinter;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * "Placed and not shipped in time", with few and with many orders open. Ten orders are placed each
 * simulated millisecond. With N orders open, nine in ten are shipped once N further orders have
 * been placed, and the tenth falls due a millisecond after that.
 */
public final class Patterns implements Benchmark {
  private static final int SMALL = 1_000;
  private static final int LARGE = 100_000;
  private static final int ORDERS_A_MILLISECOND = 10;

  /** Events a second, each the median of its runs. */
  public record Rates(int open, long matches, double procession, double esper) {
    double ratio() {
      return procession / esper;
    }
  }

  /** Both sizes. */
  public record Sizes(Rates small, Rates large) implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("esperSmall", small.ratio(), "esperLarge", large.ratio());
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("Placed and not shipped in time, in memory, in events a second:");
      for (Rates rates : List.of(small, large)) {
        output.line(
            "  %,7d open: %,9.0f, Esper %,9.0f: %.2f times. Both found the same %,d late orders.",
            rates.open, rates.procession, rates.esper, rates.ratio(), rates.matches);
      }
    }
  }

  @Override
  public Sizes run(boolean quick, ResultPrinter output) throws Exception {
    int orders = quick ? 1_000_000 : 2_000_000;
    output.note("Warming up ...");
    measure(SMALL, orders, 1);
    int runs = quick ? 1 : 3;
    return new Sizes(measure(SMALL, orders, runs), measure(LARGE, orders, runs));
  }

  private static Rates measure(int open, int orders, int runs) throws Exception {
    double[] own = new double[runs];
    double[] esper = new double[runs];
    for (int run = 0; run < runs; run++) {
      own[run] = rate(OwnContext::new, open, orders);
      esper[run] = rate(Esper::new, open, orders);
    }
    return new Rates(open, late(orders).getCount(), median().compute(own), median().compute(esper));
  }

  private static boolean isLate(long order) {
    return order % 10 == 3;
  }

  private static LongSummaryStatistics late(int orders) {
    return LongStream.range(0, orders).filter(Patterns::isLate).summaryStatistics();
  }

  private static double rate(Contender.Factory factory, int open, int orders) throws Exception {
    LongSummaryStatistics found = new LongSummaryStatistics();
    try (Contender engine =
        factory.make(open / ORDERS_A_MILLISECOND + 1, id -> found.accept(Long.parseLong(id)))) {
      System.gc();
      long events = 0;
      long begun = System.nanoTime();
      for (int step = 0; step <= orders + open + ORDERS_A_MILLISECOND; step++) {
        if (step % ORDERS_A_MILLISECOND == 0) {
          engine.advanceTo(step / ORDERS_A_MILLISECOND);
        }
        if (step < orders) {
          engine.placed(Integer.toString(step));
          events++;
        }
        int earlier = step - open;
        if (earlier >= 0 && earlier < orders && !isLate(earlier)) {
          engine.shipped(Integer.toString(earlier));
          events++;
        }
      }
      double seconds = (System.nanoTime() - begun) / 1e9;
      Rig.expect("the number of late orders", late(orders).getCount(), found.getCount());
      Rig.expect("the sum of the late orders' numbers", late(orders).getSum(), found.getSum());
      return events / seconds;
    }
  }
}
