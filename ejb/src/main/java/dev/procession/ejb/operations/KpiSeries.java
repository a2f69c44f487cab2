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
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.PeriodEnd;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.Model;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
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
    GaugeSnapshot.Builder ends =
        gauge("projection", "Where a count or sum in progress is heading.");
    for (ProcessState process : database.call(catalog::all)) {
      if (!visible.test(process.name())) {
        continue;
      }
      Model model = process.shown().model();
      List<Kpi> kpis =
          model.allKpis().stream()
              .filter(kpi -> kpi.goal().isSet() || !StandardKpis.has(kpi.name()))
              .toList();
      kpis.forEach(kpi -> add(targets, labels(process, kpi), kpi.goal().target()));
      for (KpiStanding standing : standings(process.shown(), kpis)) {
        Labels labels = labels(process, standing.kpi());
        add(values, labels, standing.value());
        addStatus(statuses, labels, standing.status());
        PeriodEnd end = standing.end();
        if (end != null) {
          add(ends, labels.add("estimate", "expected"), end.expected());
          add(ends, labels.add("estimate", "low"), end.low());
          add(ends, labels.add("estimate", "high"), end.high());
        }
      }
    }
    return List.of(values.build(), targets.build(), statuses.build(), ends.build());
  }

  private static Labels labels(ProcessState process, Kpi kpi) {
    return Labels.of("process", process.name(), "kpi", kpi.name());
  }

  private static void addStatus(
      GaugeSnapshot.Builder series, Labels labels, Goal.@Nullable Status status) {
    if (status != null) {
      for (Goal.Status each : Goal.Status.values()) {
        add(series, labels.add("status", Ascii.toLowerCase(each.name())), each == status ? 1 : 0);
      }
    }
  }

  private List<KpiStanding> standings(Generation generation, List<Kpi> kpis) {
    Map<Boolean, List<Kpi>> byCells = kpis.stream().collect(partitioningBy(Kpi::hasCells));
    List<KpiStanding> standings =
        new ArrayList<>(together(generation, requireNonNull(byCells.get(true))));
    try {
      standings.addAll(together(generation, requireNonNull(byCells.get(false))));
    } catch (UnavailableException loadingOrBusy) {
      // These stay absent, since a scrape that fails would say that the node is down.
    }
    return standings;
  }

  private List<KpiStanding> together(Generation generation, List<Kpi> kpis) {
    return kpis.isEmpty()
        ? List.of()
        : queries.read(
            generation,
            kpis,
            WAIT,
            reader -> kpis.stream().map(kpi -> KpiStanding.asOnTile(reader, kpi)).toList());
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
