package dev.procession.engine.forecast;

import com.google.common.collect.Comparators;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.model.firing.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes forecasts. They change as an instance waits, but in steps: about 3% of the wait for its
 * end, and 1% of the time that was left for a deadline. So a stored one holds {@link #until} a
 * known time, and is the same as one made anew. For one thread.
 */
public final class Forecasting {
  private static final double GROWTH = Math.log1p(1.0 / 32);

  /** A wait below this share of the usual remaining time moves in even steps. */
  private static final double SHORT_WAIT = 1.0 / 8;

  private static final int RISK_STEPS = 100;
  private static final String SILENT =
      "Hardly any earlier instance went on after such a silence, which will complete it";

  private final Forecaster learned;
  private final Map<Forest, Neighbourhood> neighbours = new HashMap<>();
  private final double shortWait;

  Forecasting(Forecaster learned) {
    this.learned = learned;
    shortWait =
        learned.ends == null
            ? 1
            : Math.max(1, SHORT_WAIT * learned.ends.overall.exceededBy(0.5, null));
  }

  /**
   * What lies ahead of an instance that has had no further event until now.
   *
   * @param deadlines all that are pending
   */
  public Outlook outlook(Situation situation, List<Deadline> deadlines, Instant now) {
    List<Outlook.DeadlineRisk> risks = new ArrayList<>();
    for (Deadline deadline : deadlines) {
      Neighbourhood alike = ofDeadline(situation, deadline, now);
      boolean explains = situation.deadlines().contains(deadline);
      risks.add(
          new Outlook.DeadlineRisk(
              deadline.trigger(),
              deadline.due(),
              alike == null ? null : risk(alike),
              alike != null && explains ? basis(alike, situation) : null));
    }
    Neighbourhood alike = ofEnd(situation, now);
    return alike == null
        ? new Outlook(null, null, risks)
        : new Outlook(
            end(alike, situation, now),
            situation.autoEnd() != null && alike.isStretched() ? SILENT : basis(alike, situation),
            risks);
  }

  /** Only the end, which takes far less time. Null with too little history. */
  public @Nullable Forecast end(Situation situation, Instant now) {
    Neighbourhood alike = ofEnd(situation, now);
    return alike == null ? null : end(alike, situation, now);
  }

  private Forecast end(Neighbourhood alike, Situation situation, Instant now) {
    Instant autoEnd = situation.autoEnd();
    if (autoEnd != null && alike.isStretched()) {
      return new Forecast(autoEnd, autoEnd, autoEnd);
    }
    Instant soonest = Comparators.max(now, situation.latest());
    DoubleFunction<Instant> time =
        share ->
            Comparators.max(
                soonest, learned.scale.after(situation.latest(), alike.quantile(share)));
    return new Forecast(time.apply(0.5), time.apply(0.1), time.apply(0.9));
  }

  /** Only the chance that a deadline is missed, to a thousandth. Null with too little history. */
  public @Nullable Double risk(Situation situation, Deadline deadline, Instant now) {
    Neighbourhood alike = ofDeadline(situation, deadline, now);
    return alike == null ? null : risk(alike);
  }

  private static double risk(Neighbourhood alike) {
    return Math.round(alike.beyond(1) * 1000) / 1000.0;
  }

  private String basis(Neighbourhood alike, Situation situation) {
    return new Basis(learned.model, learned.features, alike)
        .words(learned.features.bins(situation.predictors()));
  }

  /** When its end or a risk next changes, unless an event comes. */
  public Instant until(Situation situation, Instant now) {
    Instant until =
        learned.ends == null
            ? Timekeeper.END_OF_TIME
            : learned.scale.after(situation.latest(), waitAt(waitStep(situation, now) + 1));
    for (Deadline deadline : situation.deadlines()) {
      int step = riskStep(situation, deadline, now);
      if (step < RISK_STEPS - 1 && learned.deadlines.containsKey(deadline.trigger())) {
        until =
            Comparators.min(
                until,
                Timekeeper.CLOCK.after(
                    situation.since(deadline),
                    allowed(situation, deadline) * (step + 1) / RISK_STEPS));
      }
    }
    return Comparators.max(until, now.plusMillis(1));
  }

  private @Nullable Neighbourhood ofEnd(Situation situation, Instant now) {
    return find(learned.ends, situation, now, waitAt(waitStep(situation, now)));
  }

  private @Nullable Neighbourhood ofDeadline(Situation situation, Deadline deadline, Instant now) {
    Forest forest = learned.deadlines.get(deadline.trigger());
    return find(forest, situation, now, (double) riskStep(situation, deadline, now) / RISK_STEPS);
  }

  private @Nullable Neighbourhood find(
      @Nullable Forest forest, Situation situation, Instant now, double waited) {
    if (forest == null || situation.events() > Forecaster.LARGEST) {
      return null;
    }
    // Any wait at all tells it from those whose next event came at the same moment.
    double least = learned.scale.seconds(situation.latest(), now) > 0 ? Double.MIN_VALUE : 0;
    return neighbours
        .computeIfAbsent(forest, Neighbourhood::new)
        .of(
            learned.features.bins(situation.predictors()),
            situation.started(),
            Math.max(waited, least));
  }

  private int waitStep(Situation situation, Instant now) {
    return (int) (Math.log1p(learned.scale.seconds(situation.latest(), now) / shortWait) / GROWTH);
  }

  private double waitAt(int step) {
    return shortWait * Math.expm1(step * GROWTH);
  }

  private static int riskStep(Situation situation, Deadline deadline, Instant now) {
    double share =
        Timekeeper.CLOCK.seconds(situation.since(deadline), now) / allowed(situation, deadline);
    return (int) Math.min(share * RISK_STEPS, RISK_STEPS - 1);
  }

  private static double allowed(Situation situation, Deadline deadline) {
    return Math.max(
        Timekeeper.CLOCK.seconds(situation.since(deadline), deadline.due()), Double.MIN_NORMAL);
  }
}
