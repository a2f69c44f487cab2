package dev.procession.ejb.operations;

import com.google.common.base.Ascii;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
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
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The series of the KPIs, each over its own period. Any thread may call it. */
@Dependent
class KpiSeries {
  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofMillis(200), true);

  private final Database database;
  private final Catalog catalog;
  private final KpiQueries queries;
  private final Clock clock;

  @Inject
  KpiSeries(Database database, Catalog catalog, KpiQueries queries, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.queries = queries;
    this.clock = clock;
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
      for (Kpi kpi : process.shown().model().kpis()) {
        Labels labels = Labels.of("process", process.name(), "kpi", kpi.name());
        BigDecimal value = value(process.shown(), kpi);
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

  /** A KPI that needs the facts is absent while they are being loaded. */
  private @Nullable BigDecimal value(Generation generation, Kpi kpi) {
    Interval interval = kpi.period().interval(clock.instant(), generation.model().zone());
    try {
      return queries
          .read(generation, List.of(kpi), WAIT, reader -> reader.value(kpi, interval))
          .value();
    } catch (FactsLoadingException e) {
      return null;
    }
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
