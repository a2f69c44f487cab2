package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.forecast.Forecaster;
import dev.procession.engine.forecast.Outlook;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.rule.InstanceValues;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;

/**
 * Tells what lies ahead of one instance. It reads the instance's log and no facts, so it answers at
 * once under a backlog too. Any thread may call it.
 */
@Dependent
public class Outlooks {
  public static final Facts.Wait OF_API = new Facts.Wait(Duration.ofSeconds(10), false);
  public static final Facts.Wait OF_PAGE = new Facts.Wait(Duration.ofSeconds(1), true);

  private final Forecasters forecasters;
  private final Timelines timelines;
  private final Clock clock;

  @Inject
  Outlooks(Forecasters forecasters, Timelines timelines, Clock clock) {
    this.forecasters = forecasters;
    this.timelines = timelines;
    this.clock = clock;
  }

  /** It has only the deadlines where the instance does not run, or nothing is learned in time. */
  public Outlook of(Generation generation, Instance instance, Facts.Wait wait) {
    InstanceValues values = instance.values();
    if (instance.status() == Instance.Status.RUNNING
        && values.events() > 0
        && values.events() <= Forecaster.LARGEST) {
      try {
        Forecaster forecaster = forecasters.of(generation, wait);
        List<LoggedEvent> timeline =
            forecaster.knowsAnything()
                ? timelines.of(generation, instance.id(), other -> false)
                : List.of();
        if (!timeline.isEmpty()) {
          return forecaster
              .begin()
              .outlook(
                  Situation.of(timeline, values, generation.model()),
                  values.deadlines(),
                  clock.instant());
        }
      } catch (FactsLoadingException otherLearning) {
        // The instance itself must not wait for that.
      }
    }
    return Outlook.unknown(values.deadlines());
  }
}
