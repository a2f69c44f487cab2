package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.procession.ejb.analysis.fact.FactSnapshot;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.analysis.fact.ForecastColumns;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.store.Database;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Learns and renews forecasts ahead of readers, for the processes that have running instances.
 * Under a backlog it leaves the processors to intake. For one loop.
 */
@Dependent
public class ForecastUpkeep {
  private static final Duration REST = Duration.ofSeconds(15);

  /** Renewing rests at least so many times as long as it has worked. */
  private static final int REST_A_SECOND = 20;

  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofSeconds(10), true);

  private final Database database;
  private final Catalog catalog;
  private final Forecasters forecasters;
  private final Facts facts;
  private final KpiQueries kpis;
  private final Clock clock;

  @Inject
  ForecastUpkeep(
      Database database,
      Catalog catalog,
      Forecasters forecasters,
      Facts facts,
      KpiQueries kpis,
      Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.forecasters = forecasters;
    this.facts = facts;
    this.kpis = kpis;
    this.clock = clock;
  }

  /** Looks at every process once, and returns how long to rest. */
  public Duration step(BooleanSupplier hasBacklog) {
    List<Generation> shown =
        database.call(catalog::all).stream()
            .map(ProcessState::shown)
            .filter(each -> each.fault() == null)
            .toList();
    forecasters.retain(shown.stream().map(Generation::id).collect(toSet()));
    List<Duration> renewing = new ArrayList<>();
    Loop.forEach(
        shown,
        generation -> {
          try {
            if (!hasBacklog.getAsBoolean()
                && kpis.statuses(generation).running() > 0
                && !kpis.lacksEnd(generation)) {
              forecasters
                  .keepUp(generation)
                  .ifPresent(each -> renewing.add(renew(generation, each)));
            }
          } catch (FactsLoadingException | DeletedProcessException notNow) {
            // The next step goes on.
          }
        });
    return Comparators.max(
        REST, renewing.stream().reduce(Duration.ZERO, Duration::plus).multipliedBy(REST_A_SECOND));
  }

  private Duration renew(Generation generation, Forecasters.Learned learned) {
    long begun = clock.nanos();
    if (learned.forecaster().knowsAnything()) {
      ForecastColumns all =
          new ForecastColumns(
              generation.model(),
              learned.forecaster(),
              learned.number(),
              learned.number(),
              clock.instant());
      facts.read(generation, WAIT, all, FactSnapshot::isCurrent);
    }
    return clock.since(begun);
  }
}
