package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.FactSnapshot;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.ForecastColumns;
import dev.procession.ejb.analysis.fact.ForecastsNeededException;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.engine.model.filter.Filter;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.function.Function;

/** Answers questions about the instances that a filter chooses. Any thread may call it. */
@Dependent
public class Analyses {
  private final Facts facts;
  private final ProcessMaps tallies;
  private final Forecasters forecasters;
  private final Clock clock;

  @Inject
  Analyses(Facts facts, ProcessMaps tallies, Forecasters forecasters, Clock clock) {
    this.forecasters = forecasters;
    this.facts = facts;
    this.tallies = tallies;
    this.clock = clock;
  }

  /** Reads once the facts have all that was committed before. */
  public <T> T read(Generation generation, Filter filter, Function<Analysis, T> reading) {
    return read(generation, filter, Facts.Wait.FOR_ALL, reading);
  }

  /**
   * Only a few readings run at once, so one must not wait for anything slow, or begin another.
   *
   * @throws FactsLoadingException if the facts have not caught up in time
   */
  public <T> T read(
      Generation generation, Filter filter, Facts.Wait wait, Function<Analysis, T> reading) {
    Function<FactSnapshot, T> ofSnapshot =
        snapshot ->
            reading.apply(
                new Analysis(
                    new Selection(snapshot, generation.model(), filter, clock.instant()),
                    generation,
                    tallies));
    try {
      return facts.read(generation, wait, null, ofSnapshot);
    } catch (ForecastsNeededException e) {
      Forecasters.Learned learned = forecasters.learned(generation, wait);
      ForecastColumns forecasts =
          new ForecastColumns(
              generation.model(),
              learned.forecaster(),
              learned.number(),
              learned.firstAlike(),
              clock.instant());
      return facts.read(generation, wait, forecasts, ofSnapshot);
    }
  }
}
