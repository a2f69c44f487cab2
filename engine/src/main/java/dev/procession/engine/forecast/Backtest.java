package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.model.firing.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How well forecasts would have done. Instances of under three events are dropped, and the first
 * 80% by start are learned from. Each of the others is forecast after each event but its first and
 * last.
 *
 * @param learnedFrom how many instances were learned from
 * @param heldBack how many were forecast
 * @param end null with too little history
 */
public record Backtest(
    int learnedFrom, int heldBack, @Nullable End end, List<RiskScore> deadlines) {
  private static final int FEWEST_EVENTS = 3;
  private static final double LEARNED = 0.8;

  /**
   * A risk is given after each event, and at these shares of the time left unless another has come.
   */
  private static final double[] WAITS = {0, 0.25, 0.5, 0.75};

  /** An instance is held back only if this share of all would have had the time to end. */
  private static final double MATURE = 0.95;

  /**
   * How well the end was forecast.
   *
   * @param error the mean absolute error, in seconds
   * @param naiveError the same for the mean remaining time after as many events
   * @param rangeHeld the share that ended between the 10th and the 90th percentile
   */
  public record End(long forecasts, double error, double naiveError, double rangeHeld) {}

  /** Runs one, and holds back instances with about so many events at most. */
  public static Backtest of(Past past, long mostEvents) {
    List<Past.Entry> all =
        mature(past).stream()
            .filter(each -> each.events() >= FEWEST_EVENTS || !past.hasEnded(each))
            .sorted(comparing(Past.Entry::started).thenComparing(Past.Entry::id))
            .toList();
    int cut = (int) (all.size() * LEARNED);
    Past earlier = past.with(all.subList(0, cut));
    Forecaster learned = Forecaster.learn(earlier);
    Scoring scoring = new Scoring(learned, naive(earlier));
    Past later = past.with(all.subList(cut, all.size()));
    Sampling.read(
        later,
        mostEvents,
        () -> true,
        (entry, log) -> scoring.add(Prefixes.of(later, entry, log, each -> {})));
    return new Backtest(learned.instances(), scoring.instances, scoring.end(), scoring.risks());
  }

  /**
   * Of the newest instances only the quick ones have ended, and would make any forecast look too
   * long.
   */
  private static List<Past.Entry> mature(Past past) {
    long[] spans =
        past.instances().stream()
            .filter(past::hasEnded)
            .mapToLong(each -> Duration.between(each.started(), each.latest()).toSeconds())
            .sorted()
            .toArray();
    if (spans.length == 0 || spans.length == past.instances().size()) {
      return past.instances();
    }
    Instant last = past.until().minusSeconds(spans[(int) (spans.length * MATURE)]);
    return past.instances().stream().filter(each -> !each.started().isAfter(last)).toList();
  }

  /** The remaining times by the number of events so far. */
  private static NavigableMap<Long, DoubleSummaryStatistics> naive(Past past) {
    NavigableMap<Long, DoubleSummaryStatistics> byLength = new TreeMap<>();
    List<Past.Entry> ended = past.instances().stream().filter(past::hasEnded).toList();
    Sampling.read(
        past.with(ended),
        Forecaster.MOST_EVENTS,
        () -> true,
        (entry, log) -> {
          for (int index = 0; index < log.size() - 1; index++) {
            byLength
                .computeIfAbsent(index + 1L, unused -> new DoubleSummaryStatistics())
                .accept(
                    Math.max(
                        0, Seconds.between(log.get(index).time(), entry.latest()).doubleValue()));
          }
        });
    return byLength;
  }

  private static final class Scoring {
    private final Forecaster learned;
    private final Forecasting forecasting;
    private final NavigableMap<Long, DoubleSummaryStatistics> naive;
    private final DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics naiveErrors = new DoubleSummaryStatistics();
    private final Table<String, Boolean, RiskScore.Counter> risks = TreeBasedTable.create();
    private long held;
    private int instances;

    Scoring(Forecaster learned, NavigableMap<Long, DoubleSummaryStatistics> naive) {
      this.learned = learned;
      this.naive = naive;
      forecasting = learned.begin();
    }

    void add(List<Prefixes.Prefix> ofInstance) {
      instances++;
      ofInstance.forEach(this::add);
    }

    private void add(Prefixes.Prefix prefix) {
      Situation situation = prefix.situation;
      Outcome real = prefix.end;
      Forecast forecast =
          real == null || real.open() || situation.events() < 2
              ? null
              : forecasting.end(situation, situation.latest());
      if (real != null && forecast != null) {
        errors.accept(Math.abs(situation.secondsTo(forecast.end()) - real.length()));
        var usual = naive.floorEntry(situation.events());
        double mean = usual == null ? 0 : usual.getValue().getAverage();
        naiveErrors.accept(Math.abs(mean - real.length()));
        // Forecasts are rounded to the millisecond.
        held +=
            real.length() > situation.secondsTo(forecast.earliest()) - 1e-3
                    && real.length() < situation.secondsTo(forecast.latest()) + 1e-3
                ? 1
                : 0;
      }
      for (Deadline deadline : situation.deadlines()) {
        Outcome outcome = prefix.deadlines.get(deadline.trigger());
        if (outcome != null && !outcome.open()) {
          for (double waited : WAITS) {
            addRisk(situation, deadline, outcome, waited);
          }
        }
      }
    }

    private void addRisk(Situation situation, Deadline deadline, Outcome outcome, double waited) {
      Instant then =
          situation
              .latest()
              .plusMillis((long) (1000 * waited * situation.secondsTo(deadline.due())));
      Double risk = outcome.gap() < waited ? null : forecasting.risk(situation, deadline, then);
      if (risk != null) {
        risks
            .row(deadline.trigger())
            .computeIfAbsent(
                waited > 0, waiting -> new RiskScore.Counter(deadline.trigger(), waiting))
            .add(risk, outcome.isMissed());
      }
    }

    @Nullable End end() {
      long count = errors.getCount();
      return count == 0
          ? null
          : new End(count, errors.getAverage(), naiveErrors.getAverage(), (double) held / count);
    }

    List<RiskScore> risks() {
      return learned.model.triggers().stream()
          .flatMap(trigger -> risks.row(trigger.name()).values().stream())
          .map(RiskScore.Counter::score)
          .toList();
    }
  }
}
