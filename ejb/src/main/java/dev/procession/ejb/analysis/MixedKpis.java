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
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;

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
    return merged(measures, (source, own) -> source.steps(own, interval, step), Totals::putAll);
  }

  @Override
  public NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    return merged(measures, (source, own) -> source.counts(own, interval, step), Long::sum);
  }

  private <T> NavigableMap<Instant, T> merged(
      Set<Measure> measures,
      BiFunction<KpiSource, Set<Measure>, Map<Instant, T>> reading,
      BinaryOperator<T> merge) {
    NavigableMap<Instant, T> steps = new TreeMap<>();
    bySource(measures)
        .forEach(
            (source, own) ->
                reading
                    .apply(source, own)
                    .forEach((start, part) -> steps.merge(start, part, merge)));
    return steps;
  }

  private Map<KpiSource, Set<Measure>> bySource(Set<Measure> measures) {
    return measures.stream()
        .collect(
            groupingBy(
                each -> each.adHoc() == null ? cells : facts, IdentityHashMap::new, toSet()));
  }
}
