package dev.procession.ejb.analysis.explain;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Offers;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.explain.Candidates;
import dev.procession.engine.explain.Counted;
import dev.procession.engine.explain.Finding;
import dev.procession.engine.explain.Givens;
import dev.procession.engine.explain.Overlaps;
import dev.procession.engine.explain.Ranking;
import dev.procession.engine.explain.Split;
import dev.procession.engine.field.Column;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Vocabulary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What sets the instances of a selection apart from {@link Filter#rest() the others}.
 *
 * @param all how many there are of each
 * @param findings strongest first, and those that only measure length last
 */
public record Explanation(Split all, List<Finding> findings) {
  private static final int MOST_MARKS = 100;
  private static final int MOST_RESOURCES = 25;

  /** It has no findings unless there are both selected instances and others. */
  public static Explanation of(Analysis analysis, View view) {
    Selection selection = analysis.selection();
    Sides sides = new Sides(selection);
    if (!sides.all().hasBoth()) {
      return new Explanation(sides.all(), List.of());
    }
    Model model = selection.model();
    Givens givens = new Givens(model, selection.filter());
    List<Offers.Attribute> attributes =
        analysis.offers().attributes().stream()
            .filter(each -> each.kind() != Column.Kind.TIME && !givens.covers(each.name()))
            .toList();
    Candidates candidates =
        new Candidates(
            sides.all(),
            new ValueCounter(sides).count(attributes),
            marks(sides, view),
            view,
            resources(sides));
    List<Finding> shortlist = recounted(sides, candidates, candidates.shortlist(givens));
    if (shortlist.isEmpty()) {
      return new Explanation(sides.all(), List.of());
    }
    Overlaps overlaps = sides.overlaps(shortlist.stream().map(Finding::trait).toList());
    return new Explanation(sides.all(), new Ranking(model.lineage(), overlaps).of(shortlist));
  }

  /** Filters look for an activity among events, and for a path in the view that they name. */
  private static Counted<Mark> marks(Sides sides, View view) {
    Query inView = Query.of(view == View.EVENTS ? "of_events" : "of_steps");
    Query source =
        Query.of(
            """
            (SELECT DISTINCT key, mark FROM (
               SELECT key, of_events, of_steps, unnest(list_distinct(counted || timed)) AS mark FROM paths)
             JOIN marks USING (mark)
             WHERE CASE kind WHEN 'ACTIVITY' THEN of_events WHEN 'AT' THEN false ELSE ? END)
            JOIN ? USING (key) JOIN marks USING (mark)
            """,
            inView,
            sides.rows());
    return sides.members(
        Query.of("mark, kind, name, target"),
        source,
        MOST_MARKS,
        row -> {
          row.number();
          return new Mark(MapKind.valueOf(row.text()), row.text(), row.text());
        });
  }

  private static Counted<String> resources(Sides sides) {
    return sides.members(
        Query.of("name"),
        Query.of(
            "(SELECT DISTINCT key, unnest(resources) AS name FROM paths) JOIN ? USING (key)",
            sides.rows()),
        MOST_RESOURCES,
        FactRow::text);
  }

  /**
   * A condition may choose more than the member that it was made from, as "yes" also finds true. So
   * findings on values are counted again through their filters.
   */
  private static List<Finding> recounted(Sides sides, Candidates candidates, List<Finding> some) {
    Vocabulary vocabulary = sides.selection().model().vocabulary();
    Map<Boolean, List<Finding>> byKind =
        some.stream()
            .filter(each -> !each.trait().filter(vocabulary).isEmpty())
            .collect(Collectors.partitioningBy(each -> each.trait().isOfValue()));
    List<Finding> ofValues = byKind.getOrDefault(true, List.of());
    List<Split> counts =
        sides.count(Lists.transform(ofValues, each -> sides.condition(each.trait())));
    return Stream.concat(
            Streams.zip(ofValues.stream(), counts.stream(), candidates::recounted)
                .flatMap(Optional::stream),
            byKind.getOrDefault(false, List.of()).stream())
        .toList();
  }
}
