package dev.procession.ejb.catalog;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A change to one KPI edit, and what it would cost besides.
 *
 * @param yaml the newest model
 * @param before all the process's edits as they are
 * @param after all of them as they would be
 */
record KpiChange(ProcessState process, String yaml, String name, KpiEdits before, KpiEdits after) {

  /** The other edited KPIs that would go out of force; nothing if all stay. */
  Optional<Loss> lostKpis(Sql sql) {
    UnfitEdits lost = UnfitEdits.among(before.fitting(yaml).without(name), after.fitting(yaml));
    if (lost.names().isEmpty()) {
      return Optional.empty();
    }
    long alerts =
        sql.number(
            """
            SELECT count(*) FROM alert
            WHERE process_id = ? AND instance = '' AND trigger = ANY (?) AND status <> 'resolved'
            """,
            process.id(),
            lost.names().toArray(String[]::new));
    return Optional.of(
        new Loss(
            lost.names().size(),
            "This also takes away %s built on it%s: %s"
                .formatted(
                    Wording.count(lost.names().size(), "KPI"),
                    alerts == 0 ? "" : ", and resolves " + Wording.count(alerts, "alert"),
                    lost.words())));
  }

  /** The instances that would go. One that a KPI has parked can expire once the KPI is mended. */
  Optional<Loss> lostInstances(Database database, Instant now) {
    if (!process.newestModel().retention().isOn()) {
      return Optional.empty();
    }
    KpiEdits fitting = after.fitting(yaml);
    Model next = Catalog.compile(process.name(), yaml, fitting, process.newestModel().diagrams());
    return fitting.hasSameAggregatesAs(before.fitting(yaml), next)
        ? Optional.empty()
        : new ExpiryCount(process, next, List.of(process.newest()), now).loss(database, "");
  }
}
