package dev.procession.engine.kpi;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The amounts of a sum by the hour, of which a reader sees only those that it could know. */
final class Ledger implements KpiSource {
  final ZoneId zone;

  /** How many hours, days and months have been asked for. */
  long stepsRead;

  private final NavigableMap<Instant, Sums> hours = new TreeMap<>();
  private Instant known = Interval.ALL.to();

  Ledger(ZoneId zone) {
    this.zone = zone;
  }

  /** A sum with the keys of a model's KPI. */
  Kpi sum(String keys) {
    try {
      String yaml = "{process: p, zone: %s, kpis: {k: {sum: 1, %s}}}".formatted(zone, keys);
      return Model.parse("", yaml).kpis().get(0);
    } catch (ModelException e) {
      throw new AssertionError(e);
    }
  }

  void add(Instant at, double amount) {
    hours.merge(
        CalendarUnit.HOUR.start(at, zone), Sums.of(BigDecimal.valueOf(amount), 1), Sums::plus);
  }

  Interval extent() {
    return new Interval(hours.firstKey(), hours.lastKey());
  }

  /** What an interval comes to in the end. */
  double outcome(Interval interval) {
    return hours.subMap(interval.from(), interval.to()).values().stream()
        .mapToDouble(sums -> sums.sum().doubleValue())
        .sum();
  }

  KpiStanding at(Instant now, Kpi kpi) {
    return at(now, now, kpi);
  }

  KpiStanding at(Instant now, Instant knownUntil, Kpi kpi) {
    known = knownUntil;
    return KpiStanding.of(new KpiReader(this, zone, now), kpi);
  }

  @Override
  public Totals total(Set<Measure> measures, Interval interval) {
    return totals(measures, within(interval).values().stream().reduce(Sums.NONE, Sums::plus));
  }

  @Override
  public NavigableMap<Instant, Totals> steps(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    return Maps.transformValues(byStep(interval, step), sums -> totals(measures, sums));
  }

  @Override
  public NavigableMap<Instant, Long> counts(
      Set<Measure> measures, Interval interval, CalendarUnit step) {
    return Maps.transformValues(byStep(interval, step), Sums::count);
  }

  private NavigableMap<Instant, Sums> within(Interval interval) {
    Instant to = Comparators.max(interval.from(), Comparators.min(interval.to(), known));
    return hours.subMap(interval.from(), true, to, false);
  }

  private NavigableMap<Instant, Sums> byStep(Interval interval, CalendarUnit step) {
    NavigableMap<Instant, Sums> steps = new TreeMap<>();
    within(interval).forEach((at, sums) -> steps.merge(step.start(at, zone), sums, Sums::plus));
    stepsRead += steps.size();
    return steps;
  }

  private static Totals totals(Set<Measure> measures, Sums sums) {
    Totals totals = new Totals();
    measures.forEach(each -> totals.put(each, Estimate.exact(sums.value(each.function()))));
    return totals;
  }
}
