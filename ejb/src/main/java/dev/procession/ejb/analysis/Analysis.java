package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Dimension;
import dev.procession.ejb.analysis.query.NumberSql;
import dev.procession.ejb.analysis.query.Percentiles;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.SumsSql;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import java.util.List;
import java.util.Map;

/**
 * The figures of the instances that a filter chooses, all of one moment. It holds only while {@link
 * Analyses#read} runs. For one thread.
 */
public final class Analysis {
  private final Selection selection;
  private final Generation generation;
  private final ProcessMaps tallies;
  private final FactKpis kpis;

  Analysis(Selection selection, Generation generation, ProcessMaps tallies) {
    this.selection = selection;
    this.generation = generation;
    this.tallies = tallies;
    kpis = new FactKpis(selection.of(selection.filter().atAnyTime()));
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

  /** By instance ID and name, those of some values that are present, spelled as in a breakdown. */
  public Table<String, String, String> texts(List<Column> columns, List<String> instances) {
    Table<String, String, String> found = HashBasedTable.create();
    for (Column column : columns) {
      Dimension value = selection.value(column).dimension();
      selection
          .facts()
          .merged(
              Query.of(
                  "SELECT id, ? FROM facts WHERE ? AND ? IS NOT NULL",
                  Query.list(value.parts()),
                  FactColumns.isAmong(instances),
                  value.parts().get(0)),
              FactRow::text,
              value.member(),
              (one, other) -> one)
          .forEach((id, shown) -> found.put(id, column.name(), shown));
    }
    return found;
  }

  public Summary summary() {
    NumberSql span = selection.value("span").number();
    SumsSql sums = new SumsSql(span, Measure.Function.SUMMARY);
    Query rows = Query.of("facts WHERE ? AND ?", selection.condition(), span.isPresent());
    Percentiles.Found median =
        Percentiles.of(
                selection.facts(), 50, span, rows, List.of(Query.of("0::BIGINT")), FactRow::number)
            .get(0L);
    long activities = new FactMaps(selection, View.EVENTS).activities();
    Query query =
        Query.of(
            """
            SELECT ?, count(*), count(*) FILTER (status = 'running'), count(*) FILTER (status = 'parked'),
                   sum(events)::BIGINT, count(DISTINCT variant)
            FROM facts WHERE ?
            """,
            sums.columns(),
            selection.condition());
    return selection
        .facts()
        .one(
            query,
            row -> {
              Sums all = sums.read(row);
              Summary.Span spans =
                  new Summary.Span(
                      all.value(Measure.Function.AVG),
                      median == null ? null : median.value(),
                      all.value(Measure.Function.MIN),
                      all.value(Measure.Function.MAX),
                      false);
              return new Summary(
                  row.number(),
                  row.number(),
                  row.number(),
                  row.number(),
                  activities,
                  row.number(),
                  spans);
            });
  }

  /** A KPI has its own way to lie in a period, so these leave out the filter's. */
  public FactKpis kpis() {
    return kpis;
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

  /** Without times it takes far less. */
  public DiagramFigures diagram(boolean withTimes) {
    return DiagramFigures.of(selection, withTimes);
  }

  public ConformanceCounts conformanceCounts() {
    return ConformanceCounts.of(selection);
  }

  public ConformanceSummary conformance() {
    return ConformanceSummary.of(selection, diagram(false));
  }

  /** Commonest first. */
  public Page<TimedVariant> variants(View view, Paging paging) {
    return new FactMaps(selection, view)
        .variants(paging, ids -> tallies.activities(generation.id(), view, ids));
  }

  public Distribution distribution(String name) {
    return new Distribution(selection, selection.value(name));
  }

  /** The same moment, with only those of its instances that run. */
  public Analysis running() {
    return of(filter().running());
  }

  public WorkQueue queue() {
    return new WorkQueue(selection);
  }

  public Offers offers() {
    return new Offers(selection);
  }
}
