package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.KpiSource;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Totals;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Reads the measures that have cells from those, and the others from the facts. */
record MixedKpis(KpiSource cells, KpiSource facts) implements KpiSource {
  @Override
  public Totals total(Set<Measure> measures, Interval interval) {
    Totals totals = new Totals();
    bySource(measures).forEach((source, own) -> totals.putAll(source.total(own, interval)));
    return totals;
  }

  @Override
  public NavigableMap<Instant, Totals> steps(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Totals> steps = new TreeMap<>();
    bySource(measures)
        .forEach(
            (source, own) ->
                source
                    .steps(own, interval, step)
                    .forEach((start, totals) -> steps.merge(start, totals, Totals::putAll)));
    return steps;
  }

  @Override
  public NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Long> counts = new TreeMap<>();
    bySource(measures)
        .forEach(
            (source, own) ->
                source
                    .counts(own, interval, step)
                    .forEach((start, count) -> counts.merge(start, count, Long::sum)));
    return counts;
  }

  private Map<KpiSource, Set<Measure>> bySource(Set<Measure> measures) {
    return measures.stream()
        .collect(
            groupingBy(
                each -> each.adHoc() == null ? cells : facts, IdentityHashMap::new, toSet()));
  }
}
