package dev.procession.ejb.analysis.explain;

import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.explain.Contrast;
import dev.procession.engine.explain.Counted;
import dev.procession.engine.explain.Overlaps;
import dev.procession.engine.explain.Split;
import dev.procession.engine.explain.Trait;
import dev.procession.engine.model.filter.Criterion;
import dev.procession.engine.model.filter.Filter;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts the selected instances and the others side by side. */
final class Sides {
  /** Of each side, how many instances show which traits go together. */
  private static final int SAMPLE = 2000;

  private final Selection selection;
  private final Selection rest;
  private final Query rows;
  private final Split all;

  Sides(Selection selection) {
    this.selection = selection;
    rest = selection.of(selection.filter().rest());
    Filter period =
        new Filter(
            rest.filter().parts().stream()
                .filter(part -> part.criterion() instanceof Criterion.Started)
                .toList());
    rows =
        Query.of(
            "(SELECT *, ? IS TRUE AS chosen FROM facts WHERE ?)",
            selection.condition(),
            selection.of(period).condition());
    all = count(List.of(Query.TRUE)).get(0);
  }

  Selection selection() {
    return selection;
  }

  Selection rest() {
    return rest;
  }

  /** The rows of both in the table {@code facts}, with the further column {@code chosen}. */
  Query rows() {
    return rows;
  }

  Split all() {
    return all;
  }

  /** The instances that meet each of some conditions. */
  List<Split> count(List<Query> conditions) {
    if (conditions.isEmpty()) {
      return List.of();
    }
    List<Query> counts = Lists.transform(conditions, each -> Query.of("count_if(?)::BIGINT", each));
    Map<Boolean, long[]> bySide =
        selection
            .facts()
            .merged(
                Query.of("SELECT chosen, ? FROM ? GROUP BY chosen", Query.list(counts), rows),
                FactRow::truth,
                row -> {
                  long[] numbers = new long[conditions.size()];
                  for (int index = 0; index < numbers.length; index++) {
                    numbers[index] = row.number();
                  }
                  return numbers;
                },
                (one, other) -> one);
    long[] none = new long[conditions.size()];
    return IntStream.range(0, conditions.size())
        .mapToObj(
            index ->
                new Split(
                    bySide.getOrDefault(true, none)[index],
                    bySide.getOrDefault(false, none)[index]))
        .toList();
  }

  /**
   * Counts by member, and reads only the commonest members and the most telling, commonest first.
   *
   * @param source what follows {@code FROM}: a row with {@code chosen} for each instance and member
   * @param most how many of the commonest, and how many of the most telling
   */
  <T> Counted<T> members(Query columns, Query source, int most, FactRow.Reader<T> member) {
    Query query =
        Query.of(
            """
            WITH groups AS MATERIALIZED (
              SELECT ?, count_if(chosen)::BIGINT AS yes, count(*) AS n FROM ? GROUP BY ALL),
            tried AS MATERIALIZED (FROM groups WHERE n >= ?)
            SELECT (SELECT count(*) FROM groups), (SELECT count(*) FROM tried), *
            FROM ((FROM groups ORDER BY n DESC, 1 LIMIT ?) UNION
                  (FROM tried ORDER BY abs(asin(sqrt(yes / ?)) - asin(sqrt((n - yes) / ?))) DESC, 1 LIMIT ?))
            ORDER BY n DESC, 3
            """,
            columns,
            source,
            Query.number(Contrast.LEAST_INSTANCES),
            Query.number(most),
            Query.number(all.selected()),
            Query.number(all.others()),
            Query.number(most));
    List<Counted<T>> read =
        selection
            .facts()
            .list(
                query,
                row -> {
                  long distinct = row.number();
                  long tried = row.number();
                  T name = member.read(row);
                  long yes = row.number();
                  return new Counted<>(
                      Map.of(name, new Split(yes, row.number() - yes)), distinct, tried);
                });
    Map<T, Split> splits = new LinkedHashMap<>();
    read.forEach(each -> splits.putAll(each.splits()));
    return read.isEmpty()
        ? Counted.none()
        : new Counted<>(splits, read.get(0).distinct(), read.get(0).tried());
  }

  Query condition(Trait trait) {
    return selection.of(trait.filter(selection.model().vocabulary())).condition();
  }

  Overlaps overlaps(List<Trait> traits) {
    Query marks =
        Query.list(
            Lists.transform(
                traits, each -> Query.of("CASE WHEN ? THEN '1' ELSE '0' END", condition(each))));
    return new Overlaps(traits, sample(selection, marks), sample(rest, marks));
  }

  /**
   * Keys are hashes, so the lowest are a fair sample. The inner {@code paths} hides the table, so
   * that the conditions read only the sample's rows of it.
   */
  private static List<BitSet> sample(Selection side, Query marks) {
    return side.facts()
        .list(
            Query.of(
                """
                WITH some_facts AS MATERIALIZED (FROM facts WHERE key IN (
                  SELECT key FROM facts WHERE ? ORDER BY key LIMIT ?)),
                some_paths AS MATERIALIZED (FROM paths WHERE key IN (SELECT key FROM some_facts))
                FROM (WITH paths AS (FROM some_paths) SELECT concat(?) FROM some_facts)
                """,
                side.condition(),
                Query.number(SAMPLE),
                marks),
            row -> {
              String text = row.text();
              BitSet traits = new BitSet();
              IntStream.range(0, text.length())
                  .forEach(index -> traits.set(index, text.charAt(index) == '1'));
              return traits;
            });
  }
}
