package dev.procession.ejb.operations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.google.common.base.Ascii;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The series of the KPIs, each over its own period. Any thread may call it. */
@Dependent
class KpiSeries {
  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofMillis(200), true);

  private final Database database;
  private final Catalog catalog;
  private final KpiQueries queries;

  @Inject
  KpiSeries(Database database, Catalog catalog, KpiQueries queries) {
    this.database = database;
    this.catalog = catalog;
    this.queries = queries;
  }

  /** Of the processes that the reader may see. What is absent has no sample. */
  List<GaugeSnapshot> read(Predicate<String> visible) {
    GaugeSnapshot.Builder values = gauge("value", "A KPI over its period. Durations are seconds.");
    GaugeSnapshot.Builder targets = gauge("target", "A KPI's target.");
    GaugeSnapshot.Builder statuses = gauge("status", "1 for the status that a KPI has, else 0.");
    for (ProcessState process : database.call(catalog::all)) {
      if (!visible.test(process.name())) {
        continue;
      }
      Map<String, @Nullable BigDecimal> byName = values(process.shown());
      for (Kpi kpi : process.shown().model().kpis()) {
        Labels labels = Labels.of("process", process.name(), "kpi", kpi.name());
        BigDecimal value = byName.get(kpi.name());
        add(values, labels, value);
        add(targets, labels, kpi.goal().target());
        Goal.Status status = kpi.goal().status(value);
        if (status != null) {
          for (Goal.Status each : Goal.Status.values()) {
            add(
                statuses,
                labels.add("status", Ascii.toLowerCase(each.name())),
                each == status ? 1 : 0);
          }
        }
      }
    }
    return List.of(values.build(), targets.build(), statuses.build());
  }

  /** By the KPIs' names. */
  private Map<String, @Nullable BigDecimal> values(Generation generation) {
    Map<Boolean, List<Kpi>> byCells =
        generation.model().kpis().stream().collect(partitioningBy(Kpi::hasCells));
    Map<String, @Nullable BigDecimal> values =
        values(generation, requireNonNull(byCells.get(true)));
    try {
      values.putAll(values(generation, requireNonNull(byCells.get(false))));
    } catch (UnavailableException loadingOrBusy) {
      // These stay absent, since a scrape that fails would say that the node is down.
    }
    return values;
  }

  private Map<String, @Nullable BigDecimal> values(Generation generation, List<Kpi> kpis) {
    Map<String, @Nullable BigDecimal> values = new HashMap<>();
    if (kpis.isEmpty()) {
      return values;
    }
    return queries.read(
        generation,
        kpis,
        WAIT,
        reader -> {
          for (Kpi kpi : kpis) {
            Interval interval = kpi.period().interval(reader.now(), reader.zone());
            values.put(kpi.name(), reader.value(kpi, interval).value());
          }
          return values;
        });
  }

  private static GaugeSnapshot.Builder gauge(String name, String help) {
    return GaugeSnapshot.builder().name("procession_kpi_" + name).help(help);
  }

  private static void add(GaugeSnapshot.Builder series, Labels labels, @Nullable Number value) {
    if (value != null) {
      series.dataPoint(
          GaugeDataPointSnapshot.builder().labels(labels).value(value.doubleValue()).build());
    }
  }
}
