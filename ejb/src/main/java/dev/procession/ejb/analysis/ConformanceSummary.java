package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.conformance.Deviation;
import dev.procession.engine.kpi.Aggregate;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Vocabulary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How well some instances keep to their diagrams.
 *
 * @param undecided those that neither conform nor are shown to deviate
 * @param unaligned those that deviate, and whose deviations could not be counted
 * @param deviations the sum of those that were counted
 * @param items those of the most instances first
 */
public record ConformanceSummary(
    long instances,
    long conforming,
    long deviating,
    long undecided,
    long unaligned,
    long deviations,
    List<Item> items) {
  /**
   * One activity that was skipped or was extra.
   *
   * @param kind {@code skipped} or {@code extra}
   * @param steps how often
   * @param delay by how many seconds the span of its instances is longer on average than that of
   *     conforming ones. Completed instances are compared, unless none is. Null without both.
   * @param cost that delay for all its instances together
   */
  public record Item(
      String kind,
      String activity,
      long instances,
      long steps,
      @Nullable BigDecimal delay,
      @Nullable BigDecimal cost) {}

  private record Totals(
      long instances,
      long conforming,
      long deviating,
      long unaligned,
      long deviations,
      long completed) {}

  static ConformanceSummary of(Selection selection, DiagramFigures figures) {
    Query conforms = selection.builtIn(Vocabulary.CONFORMS).number().whole();
    Query deviations = selection.builtIn(Vocabulary.DEVIATIONS).number().whole();
    Query query =
        Query.of(
            """
            SELECT count(*), count(*) FILTER (conforms = 1), count(*) FILTER (conforms = 0),
              count(*) FILTER (conforms = 0 AND deviations IS NULL), sum(deviations)::BIGINT, count(ended)
            FROM (SELECT ended, ? AS conforms, ? AS deviations FROM facts WHERE ?)
            """,
            conforms,
            deviations,
            selection.condition());
    Totals totals =
        selection
            .facts()
            .one(
                query,
                row ->
                    new Totals(
                        row.number(),
                        row.number(),
                        row.number(),
                        row.number(),
                        row.number(),
                        row.number()));
    Map<Mark, BigDecimal> delays =
        totals.deviating() == 0 ? Map.of() : delays(selection, conforms, totals.completed() > 0);
    List<Item> items = new ArrayList<>();
    for (Deviation.Kind kind : Deviation.Kind.values()) {
      figures
          .of(kind.mark())
          .forEach(
              (activity, count) -> {
                BigDecimal delay = delays.get(kind.mark().of(activity));
                BigDecimal cost =
                    delay == null
                        ? null
                        : Aggregate.plain(delay.multiply(BigDecimal.valueOf(count.instances())));
                items.add(
                    new Item(
                        kind.label(), activity, count.instances(), count.times(), delay, cost));
              });
    }
    items.sort(Comparator.comparingLong(item -> -item.instances()));
    return new ConformanceSummary(
        totals.instances(),
        totals.conforming(),
        totals.deviating(),
        totals.instances() - totals.conforming() - totals.deviating(),
        totals.unaligned(),
        totals.deviations(),
        items);
  }

  private static Map<Mark, BigDecimal> delays(
      Selection selection, Query conforms, boolean completed) {
    Query compared =
        Query.of(
            "(SELECT key, ? AS conforms, ? AS span FROM facts WHERE ? AND ?)",
            conforms,
            selection.value("span").number().whole(),
            selection.condition(),
            completed ? Query.of("ended IS NOT NULL") : Query.TRUE);
    Query query =
        Query.of(
            """
            SELECT name, target, delay::BIGINT FROM (
              SELECT name, target, avg(span) - (SELECT avg(span) FROM ? WHERE conforms = 1) AS delay
              FROM (SELECT span, unnest(list_distinct(counted)) AS mark
                    FROM ? JOIN (SELECT * FROM ? WHERE conforms = 0) USING (key))
              JOIN marks USING (mark) WHERE target IN ('SKIPPED', 'EXTRA') GROUP BY name, target)
            WHERE delay IS NOT NULL
            """,
            compared,
            selection.of(Filter.NONE).paths(View.DIAGRAM),
            compared);
    return selection
        .facts()
        .merged(
            query,
            row -> new Mark(MapKind.DIAGRAM, row.text(), row.text()),
            row -> BigDecimal.valueOf(row.number()),
            (one, other) -> one);
  }
}
