package dev.procession.ejb.analysis.query;

import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Criterion;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.ValueMatch;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts a filter into a condition on the rows of the table {@code facts}. */
record FilterSql(Selection selection) {
  private static final int FEW_VARIANTS = 2000;

  Query of(Filter filter) {
    return Query.all(filter.parts().stream().map(part -> of(part.criterion())).toList());
  }

  /** Holds for the rows of {@code paths} that belong to a view. */
  static Query in(View view) {
    return Query.of(
        switch (view) {
          case EVENTS -> "of_events";
          case STEPS -> "of_steps";
          case DIAGRAM -> "NOT (of_events OR of_steps)";
        });
  }

  private Query of(Criterion criterion) {
    if (criterion instanceof Criterion.Search search) {
      return Query.of("contains(lower(id), lower(?::VARCHAR))", search.part());
    } else if (criterion instanceof Criterion.HasStatus status) {
      return Query.of("status = ?", status.status());
    } else if (criterion instanceof Criterion.Meets meets) {
      return ValueSql.of(selection, meets.column()).meets(meets.match());
    } else if (criterion instanceof Criterion.Among among) {
      return among(among);
    } else if (criterion instanceof Criterion.OnMap onMap) {
      return onMap.present()
          ? passes(onMap.view(), onMap.mark())
          : Query.of("NOT ?", passes(onMap.view(), onMap.mark()));
    } else if (criterion instanceof Criterion.InOrder inOrder) {
      return inOrder(inOrder);
    } else if (criterion instanceof Criterion.Involves involves) {
      return Query.of(
          "key IN (SELECT key FROM paths WHERE list_contains(resources, ?))", involves.resource());
    } else if (criterion instanceof Criterion.OfVariant variant) {
      return ofVariant(variant);
    } else if (criterion instanceof Criterion.NotAll not) {
      return Query.of("? IS NOT TRUE", Query.all(not.others().stream().map(this::of).toList()));
    } else if (criterion instanceof Criterion.Started started) {
      return selection.hours().within(Query.of("started_hour"), started.interval());
    }
    Criterion.Behind behind = (Criterion.Behind) criterion;
    return Query.any(
        behind.kpi().measures().stream()
            .map(
                measure ->
                    new Shares(selection, measure).ofInstance(behind.interval(), behind.members()))
            .toList());
  }

  private Query among(Criterion.Among among) {
    ValueSql value = ValueSql.of(selection, among.column());
    List<String> members = List.copyOf(among.members().keySet());
    Map<String, ValueMatch> conditions = new LinkedHashMap<>(among.members());
    if (value.isField()) {
      // A member that occurs takes just its instances: "yes" then leaves out those that are true.
      Query occurring =
          Query.of(
              "SELECT DISTINCT coalesce(?, ?) FROM facts WHERE ?",
              value.member(),
              Share.NONE,
              value.isAmong(members));
      selection.facts().list(occurring, FactRow::text).forEach(conditions::remove);
    }
    Query meets = value.meets(new ValueMatch.AnyOf(List.copyOf(conditions.values())));
    boolean namedOtherwise =
        value.isField()
            || !value.member().equals(value.text())
            || members.stream().anyMatch(each -> !each.equals(each.strip()));
    return namedOtherwise ? Query.any(List.of(meets, value.isAmong(members))) : meets;
  }

  private Query passes(View view, Mark mark) {
    long number = number(mark);
    long bit = FactColumns.bitOf(number);
    if (view == View.EVENTS && mark.kind() == MapKind.ACTIVITY && bit != 0) {
      return Query.of("((did & ?) <> 0)", Query.number(bit));
    }
    Query list = Query.of(mark.kind() == MapKind.EDGE ? "timed" : "counted");
    Query keys = Query.of("AND ? AND list_contains(?, ?)", in(view), list, Query.number(number));
    return view == View.EVENTS && mark.kind() != MapKind.AT
        ? byVariant(keys)
        : Query.of("(key IN (SELECT key FROM paths WHERE true ?))", keys);
  }

  /**
   * Asks what depends only on the order of activities. Where the variants are few, one instance of
   * each answers for all, and the filter then needs no paths.
   *
   * @param asked goes on with a query for keys of {@code paths}, after a first condition
   */
  private Query byVariant(Query asked) {
    Map<Long, Long> variants =
        selection
            .facts()
            .merged(
                Query.of(
                    "SELECT min(key), variant FROM facts WHERE variant IS NOT NULL GROUP BY ALL LIMIT ?",
                    FEW_VARIANTS + 1),
                FactRow::number,
                FactRow::number,
                (one, other) -> one);
    if (variants.size() > FEW_VARIANTS) {
      return Query.of("(key IN (SELECT key FROM paths WHERE true ?))", asked);
    }
    Query keys =
        Query.of(
            "SELECT key FROM paths WHERE key IN (SELECT unnest(?)) ?",
            new Query.Numbers(List.copyOf(variants.keySet())),
            asked);
    List<Query> found =
        selection.facts().list(keys, FactRow::number).stream()
            .map(variants::get)
            .distinct()
            .sorted()
            .map(Query::number)
            .toList();
    return found.isEmpty()
        ? Query.FALSE
        : Query.of("coalesce(variant IN (?), false)", Query.list(found));
  }

  /** Compares the first of the one with the last of the other, by stretch and place in that. */
  private Query inOrder(Criterion.InOrder order) {
    Query earlier = Query.number(number(Mark.of(MapKind.ACTIVITY, order.earlier())));
    Query later = Query.number(number(Mark.of(MapKind.ACTIVITY, order.later())));
    return byVariant(
        Query.of(
            """
        AND of_events AND list_has_any(counted, [?, ?]) GROUP BY key
          HAVING min((stretch << 31) + list_position(counted, ?))
               < max((stretch << 31) + len(counted) + 1 - list_position(list_reverse(counted), ?))
        """,
            earlier,
            later,
            earlier,
            later));
  }

  /** No mark has the number 0. */
  private long number(Mark mark) {
    Query query =
        Query.of(
            "SELECT max(mark) FROM marks WHERE kind = ? AND name = ? AND target = ?",
            mark.kind().name(),
            mark.name(),
            mark.target());
    return selection.facts().one(query, FactRow::number);
  }

  private static Query ofVariant(Criterion.OfVariant wanted) {
    Query column = Query.of(wanted.view() == View.EVENTS ? "variant" : "step_variant");
    return Query.any(
        wanted.variants().stream()
            .filter(name -> name.matches("[0-9a-f]{16}"))
            .map(name -> Query.of("? = ?", column, HexFormat.fromHexDigitsToLong(name)))
            .toList());
  }
}
