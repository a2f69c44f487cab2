package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What some instances have done on their diagrams.
 *
 * @param counts of the marks that any has
 */
public record DiagramFigures(Map<Mark, Count> counts, Map<Mark, Time> times) {
  /** How often something happened, and in how many instances. */
  public record Count(long times, long instances) {
    public static final Count NONE = new Count(0, 0);
  }

  /** Seconds, of the runs whose time is known. */
  public record Time(long runs, BigDecimal avg, BigDecimal median, BigDecimal total) {}

  static DiagramFigures of(Selection selection, boolean withTimes) {
    Map<Long, Mark> marks = new FactMaps(selection, View.DIAGRAM).marks();
    Query query =
        Query.of(
            """
            SELECT mark, sum(times * instances)::BIGINT, sum(instances)::BIGINT FROM (
              SELECT key, instances, mark, count(*) AS times
              FROM (SELECT key, instances, unnest(counted) AS mark FROM ?) GROUP BY ALL)
            GROUP BY ALL
            """,
            selection.ways(View.DIAGRAM));
    Map<Mark, Count> counts = new HashMap<>();
    selection
        .facts()
        .merged(
            query,
            FactRow::number,
            row -> new Count(row.number(), row.number()),
            (one, other) -> one)
        .forEach((mark, count) -> counts.put(marks.get(mark), count));
    Map<Mark, Time> times = new HashMap<>();
    if (withTimes) {
      DiagramFigures counted = new DiagramFigures(counts, Map.of());
      new MapTimes(selection, View.DIAGRAM)
          .medians(counted.of(DiagramMark.ELEMENT).values().stream().mapToLong(Count::times).sum())
          .forEach(
              (mark, found) ->
                  times.put(
                      marks.get(mark),
                      new Time(
                          found.sums().count(),
                          requireNonNull(found.sums().value(Measure.Function.AVG)),
                          found.value(),
                          requireNonNull(found.sums().value(Measure.Function.SUM)))));
    }
    return new DiagramFigures(counts, times);
  }

  public Count count(DiagramMark kind, String name) {
    return counts.getOrDefault(kind.of(name), Count.NONE);
  }

  /** The counts of one kind, by name. */
  public Map<String, Count> of(DiagramMark kind) {
    Map<String, Count> found = new TreeMap<>();
    counts.forEach(
        (mark, count) -> {
          if (DiagramMark.kindOf(mark) == kind) {
            found.put(mark.name(), count);
          }
        });
    return found;
  }

  public @Nullable Time time(String element) {
    return times.get(DiagramMark.ELEMENT.of(element));
  }

  /** The ID of the node at which the most time goes in all. */
  public Optional<String> bottleneck(Predicate<String> shown) {
    return times.entrySet().stream()
        .filter(each -> each.getValue().total().signum() > 0 && shown.test(each.getKey().name()))
        .max(
            Comparator.comparing((Map.Entry<Mark, Time> each) -> each.getValue().total())
                .thenComparing(each -> each.getKey().name()))
        .map(each -> each.getKey().name());
  }
}
