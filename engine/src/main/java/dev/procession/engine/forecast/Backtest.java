package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.model.firing.Deadline;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How well forecasts would have done. Instances of under three events are dropped, and the first
 * 80% by start are learned from. Each of the others is forecast after each event but its first and
 * last. Where hardly any instance has three events, it takes those of two, after their first.
 *
 * @param learnedFrom how many instances were learned from
 * @param heldBack how many were forecast
 * @param stillRunning how many of those have not ended, and so are missing from the errors
 * @param end null with too little history
 */
public record Backtest(
    int learnedFrom, int heldBack, int stillRunning, @Nullable End end, List<RiskScore> deadlines) {
  private static final double LEARNED = 0.8;

  /**
   * A risk is given after each event, and at these shares of the time left unless another has come.
   */
  private static final double[] WAITS = {0, 0.25, 0.5, 0.75};

  /** The newest instances that it takes have ended at least this often, against the oldest. */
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
    List<Past.Entry> ended = past.instances().stream().filter(past::hasEnded).toList();
    int fewestEvents =
        10 * ended.stream().filter(each -> each.events() > 2).count() < ended.size() ? 2 : 3;
    List<Past.Entry> all =
        mature(past).stream()
            .filter(each -> each.events() >= fewestEvents || !past.hasEnded(each))
            .toList();
    int cut = (int) (all.size() * LEARNED);
    Past earlier = past.with(all.subList(0, cut));
    Forecaster learned = Forecaster.learn(earlier);
    Scoring scoring = new Scoring(learned, naive(earlier), fewestEvents - 1, past.until());
    Past later = past.with(all.subList(cut, all.size()));
    Sampling.read(
        later,
        mostEvents,
        () -> true,
        (entry, log) ->
            scoring.add(
                later.hasEnded(entry), Prefixes.of(later, learned.scale, entry, log, each -> {})));
    return new Backtest(
        learned.instances(),
        scoring.instances,
        scoring.stillRunning,
        scoring.end(),
        scoring.risks());
  }

  /**
   * Of the newest instances only the quick ones have ended, and would make any forecast look too
   * long. So it leaves out up to half. The rest come by their start.
   */
  private static List<Past.Entry> mature(Past past) {
    List<Past.Entry> all =
        past.instances().stream()
            .sorted(comparing(Past.Entry::started).thenComparing(Past.Entry::id))
            .toList();
    int step = Math.max(1, all.size() / 20);
    IntToDoubleFunction endedUpTo =
        to -> all.subList(Math.max(0, to - 2 * step), to).stream().filter(past::hasEnded).count();
    int size = all.size();
    double oldest = endedUpTo.applyAsDouble(Math.min(size, 2 * step));
    while (size - step >= all.size() / 2
        && size > step
        && endedUpTo.applyAsDouble(size) < MATURE * oldest) {
      size -= step;
    }
    return all.subList(0, size);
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
    private final int shortestPrefix;
    private final Instant until;
    private long held;
    private int stillRunning;
    private int instances;

    Scoring(
        Forecaster learned,
        NavigableMap<Long, DoubleSummaryStatistics> naive,
        int shortestPrefix,
        Instant until) {
      this.shortestPrefix = shortestPrefix;
      this.until = until;
      this.learned = learned;
      this.naive = naive;
      forecasting = learned.begin();
    }

    void add(boolean ended, List<Prefixes.Prefix> ofInstance) {
      stillRunning += ended ? 0 : 1;
      instances++;
      ofInstance.forEach(this::add);
    }

    private void add(Prefixes.Prefix prefix) {
      Situation situation = prefix.situation;
      Outcome real = prefix.end;
      Forecast forecast =
          real == null || real.open() || situation.events() < shortestPrefix
              ? null
              : forecasting.end(situation, situation.latest());
      if (real != null && forecast != null) {
        double took = situation.secondsTo(prefix.ended);
        errors.accept(Math.abs(situation.secondsTo(forecast.end()) - took));
        var usual = naive.floorEntry(situation.events());
        double mean = usual == null ? 0 : usual.getValue().getAverage();
        naiveErrors.accept(Math.abs(mean - took));
        // Forecasts are rounded to the millisecond.
        held +=
            took > situation.secondsTo(forecast.earliest()) - 1e-3
                    && took < situation.secondsTo(forecast.latest()) + 1e-3
                ? 1
                : 0;
      }
      for (Deadline deadline : situation.deadlines()) {
        Outcome outcome = prefix.deadlines.get(deadline.trigger());
        // Of the deadlines that lie ahead, only those that were met are known yet.
        if (outcome != null && !outcome.open() && !deadline.due().isAfter(until)) {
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
