package dev.procession.ejb.delivery.alert;

import static java.util.stream.Collectors.toSet;

import dev.procession.ejb.analysis.Analyses;
import dev.procession.ejb.analysis.Forecasters;
import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Database;
import dev.procession.engine.forecast.Forecasting;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.wording.Wording;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Raises an alert when the risk of missing a trigger's deadline reaches its {@code warnAt}, and
 * resolves it when the risk has fallen or the deadline has gone. The alert's row has the number 0,
 * which no firing has. So an instance gets it once, and computing the instance again leaves it
 * alone. For one loop.
 */
@Dependent
public class EarlyWarnings {
  /** Follows the trigger's name in the alert. No trigger's own name can hold it. */
  private static final String MARK = " (risk)";

  private static final Duration REST = Duration.ofSeconds(2);

  /** A process rests so many times as long as the last look at it took. */
  private static final int REST_A_SECOND = 10;

  private static final Duration LONGEST_REST = Duration.ofSeconds(30);

  /** It learns where that is due, but does not queue behind other learning. */
  private static final Facts.Wait TO_LEARN = new Facts.Wait(Duration.ofMillis(200), false);

  /** While events wait for longer, an instance may only seem to be waiting. */
  private static final Duration MOST_LAG = Duration.ofSeconds(5);

  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofSeconds(2), true);
  private static final int PAGE = 5000;

  private final Database database;
  private final Catalog catalog;
  private final Analyses analyses;
  private final Forecasters forecasters;
  private final Clock clock;

  /** The generations with no {@code warnAt} whose process is known to have no warning left. */
  private final Set<Integer> cleared = new HashSet<>();

  /** By generation, as readings of {@link Clock#nanos}. */
  private final Map<Integer, Long> nextLooks = new HashMap<>();

  private record Warning(WorkQueue.AtRisk of, Instant latest, String message) {}

  @Inject
  EarlyWarnings(
      Database database, Catalog catalog, Analyses analyses, Forecasters forecasters, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.analyses = analyses;
    this.forecasters = forecasters;
    this.clock = clock;
  }

  /**
   * Looks at every process once, and returns how long to rest.
   *
   * @param watermarks by the ID of a process, the time up to which its events are applied
   */
  public Duration step(IntFunction<Instant> watermarks) {
    List<Generation> shown =
        database.call(catalog::all).stream()
            .map(ProcessState::shown)
            .filter(each -> each.fault() == null)
            .toList();
    Set<Integer> ids = shown.stream().map(Generation::id).collect(toSet());
    cleared.retainAll(ids);
    nextLooks.keySet().retainAll(ids);
    Loop.forEach(shown, each -> lookAt(each, watermarks));
    return REST;
  }

  private void lookAt(Generation shown, IntFunction<Instant> watermarks) {
    try {
      if (shown.model().triggers().stream().allMatch(each -> each.warnAt() == null)) {
        if (!cleared.contains(shown.id())) {
          resolveOthers(shown, "", null, List.of());
          cleared.add(shown.id());
        }
      } else if (hasRested(shown)
          && watermarks.apply(shown.processId()).plus(MOST_LAG).isAfter(clock.instant())) {
        forecasters.of(shown, TO_LEARN);
        long begun = clock.nanos();
        update(shown);
        long rest = Math.min(LONGEST_REST.toNanos(), REST_A_SECOND * (clock.nanos() - begun));
        nextLooks.put(shown.id(), clock.nanos() + rest);
      }
    } catch (FactsLoadingException | DeletedProcessException notNow) {
      // Its warnings stay as they are until the next look.
    }
  }

  private boolean hasRested(Generation shown) {
    Long next = nextLooks.get(shown.id());
    return next == null || clock.nanos() - next >= 0;
  }

  private void update(Generation shown) {
    for (String after = ""; after != null; ) {
      String from = after;
      List<WorkQueue.AtRisk> page =
          analyses.read(shown, Filter.NONE, WAIT, all -> all.queue().atRisk(from, PAGE));
      after = page.size() < PAGE ? null : page.get(page.size() - 1).instance();
      resolveOthers(shown, from, after, page);
      List<WorkQueue.AtRisk> fresh = neverWarned(shown, page);
      if (!fresh.isEmpty()) {
        raise(shown, warnings(shown, fresh));
      }
    }
  }

  /** Resolves the warnings of the instances above one ID and up to another, unless they stand. */
  private void resolveOthers(
      Generation shown, String after, @Nullable String last, List<WorkQueue.AtRisk> standing) {
    ColumnArrays<WorkQueue.AtRisk> columns = new ColumnArrays<>(standing);
    database.run(
        sql ->
            sql.update(
                """
                UPDATE alert SET status = 'resolved'
                WHERE process_id = ? AND number = 0 AND status <> 'resolved'
                  AND instance > ? AND (instance <= ?) IS NOT FALSE
                  AND (instance, trigger) NOT IN (SELECT unnest(?::text[]), unnest(?::text[]))
                """,
                shown.processId(),
                after,
                last,
                columns.texts(WorkQueue.AtRisk::instance),
                columns.texts(each -> each.trigger() + MARK)));
  }

  private List<WorkQueue.AtRisk> neverWarned(Generation shown, List<WorkQueue.AtRisk> some) {
    ColumnArrays<WorkQueue.AtRisk> columns = new ColumnArrays<>(some);
    return database.call(
        sql ->
            sql.list(
                """
                SELECT * FROM unnest(?::text[], ?::text[]) AS k (instance, trigger) WHERE NOT EXISTS (
                  SELECT FROM alert
                  WHERE process_id = ? AND instance = k.instance AND trigger = k.trigger || ?
                    AND number = 0 OFFSET 0)
                """,
                row -> new WorkQueue.AtRisk(row.getString(1), row.getString(2)),
                columns.texts(WorkQueue.AtRisk::instance),
                columns.texts(WorkQueue.AtRisk::trigger),
                shown.processId(),
                MARK));
  }

  private List<Warning> warnings(Generation shown, List<WorkQueue.AtRisk> fresh) {
    Forecasting forecasting = forecasters.of(shown, WAIT).begin();
    List<String> ids = fresh.stream().map(WorkQueue.AtRisk::instance).distinct().toList();
    Set<WorkQueue.AtRisk> wanted = Set.copyOf(fresh);
    Instant now = clock.instant();
    List<Warning> warnings = new ArrayList<>();
    for (WorkQueue.Waiting each :
        analyses.read(shown, Filter.NONE, WAIT, all -> all.queue().waiting(ids))) {
      for (Deadline deadline : each.situation().deadlines()) {
        WorkQueue.AtRisk pair = new WorkQueue.AtRisk(each.id(), deadline.trigger());
        Double risk = forecasting.risk(each.situation(), deadline, now);
        if (risk != null
            && wanted.contains(pair)
            && deadline.due().isAfter(now)
            && shown.model().triggers().stream()
                .anyMatch(trigger -> trigger.warns(deadline, risk))) {
          String message =
              "%s may miss its deadline “%s” on %s: the risk is %s"
                  .formatted(
                      each.id(),
                      Wording.label(deadline.trigger()),
                      Wording.time(deadline.due(), shown.model().zone()),
                      Wording.risk(risk));
          warnings.add(new Warning(pair, each.situation().latest(), message));
        }
      }
    }
    return warnings;
  }

  /** It leaves out an instance that has gone on meanwhile. The lock keeps it behind an erasure. */
  private void raise(Generation shown, List<Warning> warnings) {
    ColumnArrays<Warning> columns = new ColumnArrays<>(warnings);
    database.run(
        sql -> {
          sql.number("SELECT id FROM process WHERE id = ? FOR SHARE", shown.processId());
          new AlertReceivers(sql)
              .announce(
                  sql.list(
                      """
                      INSERT INTO alert (process_id, instance, trigger, number, time, message, recent)
                      SELECT ?, k.instance, k.trigger, 0, now(), k.message, true
                      FROM unnest(?::text[], ?::text[], ?::bigint[], ?::text[])
                          AS k (instance, trigger, latest, message),
                        LATERAL (SELECT FROM instance WHERE generation_id = ? AND id = k.instance
                                   AND status = 'running' AND latest <= from_micros(k.latest + 1) LIMIT 1) i
                      ON CONFLICT DO NOTHING RETURNING id
                      """,
                      row -> row.getLong(1),
                      shown.processId(),
                      columns.texts(each -> each.of().instance()),
                      columns.texts(each -> each.of().trigger() + MARK),
                      columns.times(Warning::latest),
                      columns.texts(Warning::message),
                      shown.id()));
        });
  }
}
