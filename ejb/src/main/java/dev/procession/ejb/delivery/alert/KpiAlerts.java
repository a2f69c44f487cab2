package dev.procession.ejb.delivery.alert;

import com.google.common.base.Ascii;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.KpiStanding.Raised;
import dev.procession.engine.wording.StandingWords;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Raises an alert when a KPI reaches the status that its model names, or a worse one, and resolves
 * it when the KPI recovers. A KPI that goes from at risk to off target gets a new alert in place of
 * its last. {@link KpiStanding#alert} decides. It looks by the clock, since a period also moves
 * without events. For one loop.
 */
@Dependent
public class KpiAlerts {
  private static final Duration REST = Duration.ofSeconds(2);

  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofSeconds(1), true);

  private final Database database;
  private final Catalog catalog;
  private final KpiQueries queries;

  /** How a KPI stands that calls for an alert. */
  private record Breach(String status, String message) {}

  @Inject
  KpiAlerts(Database database, Catalog catalog, KpiQueries queries) {
    this.database = database;
    this.catalog = catalog;
    this.queries = queries;
  }

  /** Looks at every process once, and returns how long to rest. */
  public Duration step() {
    Loop.forEach(
        database.call(catalog::all),
        process -> {
          if (process.shown().version() > 0 && process.shown().fault() == null) {
            look(process);
          }
        });
    return REST;
  }

  private void look(ProcessState process) {
    List<Kpi> watched =
        process.shown().model().allKpis().stream()
            .filter(kpi -> kpi.goal().alert() != null)
            .toList();
    try {
      List<KpiStanding> standings =
          watched.isEmpty()
              ? List.of()
              : queries.read(
                  process.shown(),
                  watched,
                  WAIT,
                  reader ->
                      watched.stream().map(kpi -> KpiStanding.asOnTile(reader, kpi)).toList());
      database.run(sql -> record(sql, process.id(), alarming(sql, process.id(), standings)));
    } catch (FactsLoadingException | DeletedProcessException notNow) {
      // Its alerts stay as they are until the next look.
    }
  }

  /** The KPIs that call for an alert, by name. */
  private static Map<String, Breach> alarming(Sql sql, int processId, List<KpiStanding> standings) {
    Map<String, Raised> raised = standings.isEmpty() ? Map.of() : raised(sql, processId);
    Map<String, Breach> breaches = new HashMap<>();
    for (KpiStanding standing : standings) {
      Kpi kpi = standing.kpi();
      Goal.Status status = standing.alert(raised.get(kpi.name()));
      if (status != null) {
        StandingWords words = new StandingWords(standing);
        String range = words.range().isEmpty() ? "" : " (likely " + words.range() + ")";
        breaches.put(
            kpi.name(),
            new Breach(
                Ascii.toLowerCase(status.name()),
                kpi.title() + " " + words.report(status) + range));
      }
    }
    return breaches;
  }

  /** The alerts that stand, by the KPIs' names. */
  private static Map<String, Raised> raised(Sql sql, int processId) {
    Map<String, Raised> raised = new HashMap<>();
    sql.each(
        """
        SELECT trigger, upper(kpi_status), time FROM alert
        WHERE process_id = ? AND instance = '' AND status <> 'resolved' AND kpi_status IS NOT NULL
        """,
        row ->
            raised.put(
                row.getString(1),
                new Raised(Goal.Status.valueOf(row.getString(2)), Sql.time(row, 3))),
        processId);
    return raised;
  }

  private static void record(Sql sql, int processId, Map<String, Breach> alarming) {
    String[] standing =
        alarming.entrySet().stream()
            .map(each -> each.getKey() + " " + each.getValue().status())
            .toArray(String[]::new);
    // A KPI that improves to at risk keeps its alert, and gets a new one if it is off target again.
    sql.update(
        """
        UPDATE alert SET kpi_status = 'warning'
        WHERE process_id = ? AND instance = '' AND status <> 'resolved'
          AND kpi_status = 'bad' AND trigger || ' warning' = ANY (?)
        """,
        processId,
        standing);
    sql.update(
        """
        UPDATE alert SET status = 'resolved'
        WHERE process_id = ? AND instance = '' AND status <> 'resolved'
          AND trigger || ' ' || kpi_status <> ALL (?)
        """,
        processId,
        standing);
    // Two nodes that both see the change give it the same number, so only one raises it.
    List<Long> raised = new ArrayList<>();
    alarming.forEach(
        (kpi, breach) ->
            sql.each(
                """
                INSERT INTO alert (process_id, instance, trigger, number, time, message, recent, kpi_status)
                SELECT k.process, '', k.kpi, coalesce(latest.number, 0) + 1, now(), ?, true, ?
                FROM (VALUES (?, ?)) AS k (process, kpi) LEFT JOIN LATERAL (
                  SELECT number, status FROM alert
                  WHERE process_id = k.process AND instance = '' AND trigger = k.kpi
                  ORDER BY number DESC LIMIT 1) latest ON true
                WHERE coalesce(latest.status, 'resolved') = 'resolved'
                ON CONFLICT DO NOTHING RETURNING id
                """,
                row -> raised.add(row.getLong(1)),
                breach.message(),
                breach.status(),
                processId,
                kpi));
    new AlertReceivers(sql).announce(raised);
  }
}
