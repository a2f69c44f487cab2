package dev.procession.ejb.analysis;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.procession.ejb.analysis.fact.FactRow;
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
 * @param items those of the most instances first
 */
public record ConformanceSummary(@JsonUnwrapped ConformanceCounts counts, List<Item> items) {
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

  static ConformanceSummary of(Selection selection, DiagramFigures figures) {
    ConformanceCounts counts = ConformanceCounts.of(selection);
    Map<Mark, BigDecimal> delays = counts.deviating() == 0 ? Map.of() : delays(selection);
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
    return new ConformanceSummary(counts, items);
  }

  private static Map<Mark, BigDecimal> delays(Selection selection) {
    boolean completed =
        selection
            .facts()
            .one(
                Query.of("SELECT count(ended) > 0 FROM facts WHERE ?", selection.condition()),
                FactRow::truth);
    Query compared =
        Query.of(
            "(SELECT key, ? AS conforms, ? AS span FROM facts WHERE ? AND ?)",
            selection.builtIn(Vocabulary.CONFORMS).number().whole(),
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
