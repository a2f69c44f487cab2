package dev.procession.engine.kpi;

import java.time.Instant;
import java.util.NavigableMap;
import java.util.Set;

/** Where the values of measures come from: cells, or the facts of some instances. */
public interface KpiSource {
  /** The measures over the shares in an interval. */
  Totals total(Set<Measure> measures, Interval interval);

  /** The same for each step that holds a share, by the step's start. */
  NavigableMap<Instant, Totals> steps(Set<Measure> measures, Interval interval, CalendarUnit step);

  /** How many shares lie in each step that holds any. */
  NavigableMap<Instant, Long> counts(Set<Measure> measures, Interval interval, CalendarUnit step);
}
