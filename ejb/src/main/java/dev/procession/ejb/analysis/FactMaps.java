package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.NumberSql;
import dev.procession.ejb.analysis.query.Percentiles;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Sums;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.MapShare;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Computes the map and the variants of some instances from their facts. */
record FactMaps(Selection selection, View view) {
  private record Counted(long hash, long instances) {}

  ProcessMap map(boolean withMedians) {
    Map<Long, Mark> marks = marks();
    Map<Mark, Long> counts = new HashMap<>();
    counted().forEach((mark, count) -> counts.put(marks.get(mark), count));
    Map<Mark, Sums> times = new HashMap<>();
    Map<Mark, BigDecimal> medians = new HashMap<>();
    if (withMedians) {
      long runs =
          counts.entrySet().stream()
              .filter(each -> each.getKey().kind() == MapKind.ACTIVITY)
              .mapToLong(Map.Entry::getValue)
              .sum();
      new MapTimes(selection, view)
          .medians(runs)
          .forEach(
              (mark, median) -> {
                times.put(marks.get(mark), median.sums());
                medians.put(marks.get(mark), median.value());
              });
    } else {
      new MapTimes(selection, view)
          .sums()
          .forEach((mark, time) -> times.put(marks.get(mark), time));
    }

    List<ProcessMap.Row> rows = new ArrayList<>();
    for (Mark mark : Sets.union(counts.keySet(), times.keySet())) {
      Sums time = times.getOrDefault(mark, Sums.NONE);
      rows.add(
          new ProcessMap.Row(
              mark.kind().kind(),
              mark.name(),
              mark.target(),
              counts.getOrDefault(mark, time.count()),
              time.count(),
              requireNonNull(time.value(Measure.Function.SUM)),
              null));
    }
    return ProcessMap.of(View.EVENTS, rows, medians);
  }

  /** How many different activities they did. */
  long activities() {
    Query query =
        Query.of(
            "SELECT count(*) FROM marks WHERE kind = 'ACTIVITY' AND mark IN (SELECT mark FROM ?)",
            countedMarks());
    return selection.facts().one(query, FactRow::number);
  }

  Map<Mark, Long> reach() {
    Map<Long, Mark> marks = marks();
    Query query = Query.of("SELECT * FROM ?", selection.reach(view));
    Map<Mark, Long> reach = new HashMap<>();
    selection
        .facts()
        .merged(query, FactRow::number, FactRow::number, Long::sum)
        .forEach((mark, count) -> reach.put(marks.get(mark), count));
    return reach;
  }

  private Map<Long, Long> counted() {
    Query query =
        Query.of("SELECT mark, sum(instances)::BIGINT FROM ? GROUP BY ALL", countedMarks());
    return selection.facts().merged(query, FactRow::number, FactRow::number, Long::sum);
  }

  private Query countedMarks() {
    return Query.of("(SELECT unnest(counted) AS mark, instances FROM ?)", selection.ways(view));
  }

  Map<Long, Mark> marks() {
    return selection
        .facts()
        .merged(
            Query.of("SELECT mark, kind, name, target FROM marks"),
            FactRow::number,
            row -> new Mark(MapKind.valueOf(row.text()), row.text(), row.text()),
            (one, other) -> one);
  }

  /** A page of the variants, commonest first, and then in the order of their IDs. */
  Page<TimedVariant> variants(
      Paging paging, Function<List<String>, Map<String, List<String>>> activities) {
    Query column = Query.of(view == View.EVENTS ? "variant" : "step_variant");
    Query after =
        paging.after(
            key -> {
              long hash = HexFormat.fromHexDigitsToLong(key.get(1));
              return Query.of(
                  "(-count(*), ? < 0, ?) > (?::BIGINT, ?::BOOLEAN, ?::BIGINT)",
                  column,
                  column,
                  -Long.parseLong(key.get(0)),
                  hash < 0,
                  hash);
            });
    Page<Counted> page =
        paging.cut(
            selection
                .facts()
                .list(
                    Query.of(
                        """
                    SELECT ?, count(*) FROM facts WHERE ? AND ? IS NOT NULL GROUP BY 1 HAVING ?
                    ORDER BY 2 DESC, ? < 0, 1 LIMIT ?
                    """,
                        column,
                        selection.condition(),
                        column,
                        requireNonNullElse(after, Query.TRUE),
                        column,
                        paging.limit() + 1),
                    row -> new Counted(row.number(), row.number())),
            each -> List.of(each.instances(), MapShare.variantName(each.hash())));

    Query rows =
        Query.of(
            "facts WHERE ? AND ? IN (SELECT unnest(?))",
            selection.condition(),
            column,
            new Query.Numbers(page.items().stream().map(Counted::hash).toList()));
    NumberSql span = selection.value("span").number();
    Map<Long, Percentiles.Found> medians =
        Percentiles.of(selection.facts(), 50, span, rows, List.of(column), FactRow::number);
    Map<String, List<String>> listed =
        activities.apply(page.map(each -> MapShare.variantName(each.hash())).items());
    return page.map(
        each -> {
          String id = MapShare.variantName(each.hash());
          Percentiles.Found median = requireNonNull(medians.get(each.hash()));
          return new TimedVariant(
              id,
              listed.getOrDefault(id, List.of()),
              each.instances(),
              new TimedVariant.Span(median.sums().value(Measure.Function.AVG), median.value()));
        });
  }
}
