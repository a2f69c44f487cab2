package dev.procession.engine.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How well the risks of one trigger's deadline held.
 *
 * @param waiting whether they were given while no event came, or else just after each event
 * @param auc how often one that missed it had a higher risk than one that did not: 0.5 is chance,
 *     and 1 is always. Null unless there were both.
 * @param bands by the risk, to the nearest tenth
 */
public record RiskScore(
    String trigger,
    boolean waiting,
    long forecasts,
    long missed,
    @Nullable Double auc,
    List<Band> bands) {
  private static final int LEVELS = 1000;
  private static final int LEVELS_A_BAND = 100;

  /** Of so many forecasts of about this risk, so many missed the deadline. */
  public record Band(double risk, long forecasts, long missed) {}

  /** Counts forecasts by their risk. For one thread. */
  static final class Counter {
    private final String trigger;
    private final boolean waiting;
    private final long[] missed = new long[LEVELS + 1];
    private final long[] met = new long[LEVELS + 1];

    Counter(String trigger, boolean waiting) {
      this.waiting = waiting;
      this.trigger = trigger;
    }

    void add(double risk, boolean wasMissed) {
      (wasMissed ? missed : met)[(int) Math.round(risk * LEVELS)]++;
    }

    RiskScore score() {
      double rightPairs = 0;
      long metBelow = 0;
      for (int level = 0; level <= LEVELS; level++) {
        rightPairs += missed[level] * (metBelow + met[level] / 2.0);
        metBelow += met[level];
      }
      List<Band> bands = new ArrayList<>();
      for (int middle = 0; middle <= LEVELS; middle += LEVELS_A_BAND) {
        int from = Math.max(0, middle - LEVELS_A_BAND / 2);
        int to = Math.min(LEVELS + 1, middle + LEVELS_A_BAND / 2);
        long late = Arrays.stream(missed, from, to).sum();
        long all = late + Arrays.stream(met, from, to).sum();
        if (all > 0) {
          bands.add(new Band((double) middle / LEVELS, all, late));
        }
      }
      long late = Arrays.stream(missed).sum();
      Double auc = late == 0 || metBelow == 0 ? null : rightPairs / late / metBelow;
      return new RiskScore(trigger, waiting, late + metBelow, late, auc, bands);
    }
  }
}
