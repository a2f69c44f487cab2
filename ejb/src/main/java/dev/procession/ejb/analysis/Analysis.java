package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.AdHocKpis;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import java.util.List;
import java.util.Map;

/**
 * The figures of the instances that a filter chooses, all of one moment. It holds only while {@link
 * Analyses#read} runs. For one thread.
 */
public final class Analysis {
  private static final Measure SPAN =
      new Measure(
          "span",
          Measure.Function.SUMMARY,
          0,
          List.of(),
          new AdHoc(null, "span", ImmutableListMultimap.of()));

  private final Selection selection;
  private final Generation generation;
  private final ProcessMaps tallies;

  Analysis(Selection selection, Generation generation, ProcessMaps tallies) {
    this.selection = selection;
    this.generation = generation;
    this.tallies = tallies;
  }

  public Selection selection() {
    return selection;
  }

  public Filter filter() {
    return selection.filter();
  }

  /** The same moment, under another filter. */
  public Analysis of(Filter other) {
    return new Analysis(selection.of(other), generation, tallies);
  }

  /** Whether it has all that was committed before it was asked for. */
  public boolean isCurrent() {
    return selection.facts().isCurrent();
  }

  /**
   * Checks that a field is one that events have had. A misspelt one would silently find nothing.
   * Other names pass.
   *
   * @throws Mismatch if it is not
   */
  public void checkField(String name) {
    List<String> fields =
        Fields.isField(name) ? selection.facts().columns().fields() : List.of(name);
    if (!fields.contains(name)) {
      String known =
          fields.isEmpty()
              ? "they have none"
              : Ascii.truncate(fields.stream().sorted().collect(joining(", ")), 1000, "…");
      throw Mismatch.of(
          fields.size() < Fields.MOST
              ? "a field of this process's events (" + known + ")"
              : "one of the 200 fields that are kept of a process (" + known + ")",
          name);
    }
  }

  /**
   * Checks that a value or a field holds numbers or durations.
   *
   * @throws Mismatch if it does not
   */
  public void checkAmount(String name) {
    checkField(name);
    if (!selection.value(name).mayBeNumber()) {
      throw new Mismatch(
          "Expected a number or a duration, but " + Fields.label(name) + " is neither");
    }
  }

  /** Checks what a KPI that no model defines is a function of. */
  public void checkMeasured(Kpi kpi) {
    for (Measure measure : kpi.measures()) {
      String of = measure.adHoc() == null ? null : measure.adHoc().of();
      if (of != null && measure.function() == Measure.Function.DISTINCT) {
        checkField(of);
      } else if (of != null) {
        checkAmount(of);
      }
    }
  }

  public long count() {
    return selection.count();
  }

  public Page<String> ids(InstanceOrder order, Paging paging) {
    checkField(order.column().name());
    return order.ids(selection, paging);
  }

  public Summary summary() {
    List<Long> counts =
        selection
            .facts()
            .one(
                Query.of(
                    """
                SELECT count(*), count(*) FILTER (status = 'running'), count(*) FILTER (status = 'parked'),
                       sum(events)::BIGINT, count(DISTINCT variant)
                FROM facts WHERE ?
                """,
                    selection.condition()),
                row ->
                    List.of(row.number(), row.number(), row.number(), row.number(), row.number()));
    FactKpis kpis = new FactKpis(selection);
    Sums span = kpis.sums(SPAN, Interval.ALL);
    Kpi median = AdHocKpis.of(selection.model().vocabulary(), "median", "span");
    return new Summary(
        counts.get(0),
        counts.get(1),
        counts.get(2),
        counts.get(3),
        new FactMaps(selection, View.EVENTS).activities(),
        counts.get(4),
        new Summary.Span(
            span.value(Measure.Function.AVG),
            kpis.total(median.measures(), Interval.ALL).value(median).value(),
            span.value(Measure.Function.MIN),
            span.value(Measure.Function.MAX),
            false));
  }

  /** A KPI has its own way to lie in a period, so these leave out the filter's. */
  public FactKpis kpis() {
    return new FactKpis(selection.of(filter().atAnyTime()));
  }

  public ProcessMap map(View view) {
    return new FactMaps(selection, view).map(true);
  }

  /** Takes about half as long. */
  public ProcessMap mapWithoutMedians(View view) {
    return new FactMaps(selection, view).map(false);
  }

  /** How many instances count towards each mark of the map, however often. */
  public Map<Mark, Long> reach(View view) {
    return new FactMaps(selection, view).reach();
  }

  /** Commonest first. */
  public Page<TimedVariant> variants(View view, Paging paging) {
    return new FactMaps(selection, view)
        .variants(paging, ids -> tallies.activities(generation.id(), view, ids));
  }

  public Distribution distribution(String name) {
    return new Distribution(selection, selection.value(name));
  }

  public Offers offers() {
    return new Offers(selection);
  }
}
