package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Dimension;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.ValueSql;
import dev.procession.engine.field.Column;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Vocabulary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the instances of a selection can be filtered and broken down by. */
public record Offers(Selection selection) {
  /**
   * A value or a field.
   *
   * @param name as filters have it
   * @param kind of a field, that of most of its values
   * @param instances how many of the process's have it
   */
  public record Attribute(String name, Column.Kind kind, long instances) {
    /** Whether it can be added up. The average of yes and no is the share of yes. */
    public boolean isAmount() {
      return kind != Column.Kind.STRING && kind != Column.Kind.TIME;
    }
  }

  /** A value, an activity or a resource, and how many instances have it. */
  public record Offer(String value, long instances) {}

  /** The model's values and the built-in ones, and then the fields by name. */
  public List<Attribute> attributes() {
    List<ValueSql> values =
        Stream.concat(
                selection.model().vocabulary().values().keySet().stream(),
                selection.facts().columns().fields().stream().sorted(String.CASE_INSENSITIVE_ORDER))
            .map(this::counted)
            .toList();
    List<Query> counts =
        values.stream()
            .map(
                each ->
                    Query.of(
                        "count(?), count(?), count(?), count(?)",
                        each.main(),
                        each.number().whole(),
                        each.truth(),
                        each.time()))
            .toList();
    List<Attribute> all =
        selection
            .facts()
            .one(
                Query.of("SELECT ? FROM facts", Query.list(counts)),
                row -> {
                  List<Attribute> attributes = new ArrayList<>();
                  for (ValueSql value : values) {
                    long present = row.number();
                    Column.Kind usual =
                        usualKind(present, row.number(), row.number(), row.number());
                    attributes.add(
                        new Attribute(
                            value.column().name(),
                            value.isField()
                                ? usual
                                : value.column().inSeconds()
                                    ? Column.Kind.DURATION
                                    : value.column().kind(),
                            present));
                  }
                  return List.copyOf(attributes);
                });
    return all.stream()
        .filter(
            each ->
                Fields.isField(each.name())
                    ? each.instances() > 0
                    : selection.model().offers(each.name()))
        .toList();
  }

  /**
   * A forecast is counted as present wherever one may be made, so that nobody waits for it here.
   */
  private ValueSql counted(String name) {
    Selection still = selection.at(Instant.EPOCH);
    Column column = selection.model().vocabulary().column(name);
    boolean isRisk = column.equals(Vocabulary.RISK);
    if (selection.model().declares(name) || !(isRisk || column.equals(Vocabulary.EXPECTED_END))) {
      return still.value(column);
    }
    ValueSql like = still.builtIn(isRisk ? Vocabulary.TIME_LEFT : Vocabulary.WAITING);
    return new ValueSql(
        column,
        like.text(),
        like.member(),
        like.number(),
        like.main(),
        like.quoted(),
        like.truth());
  }

  private static Column.Kind usualKind(long present, long numbers, long truths, long times) {
    if (2 * truths > present) {
      return Column.Kind.BOOLEAN;
    } else if (2 * numbers > present) {
      return Column.Kind.DECIMAL;
    }
    return 2 * times > present ? Column.Kind.TIME : Column.Kind.STRING;
  }

  /**
   * The commonest members of a value or a field.
   *
   * @param part that each must hold, in any letter case. It may be empty.
   */
  public List<Offer> values(String name, String part, int limit) {
    Dimension dimension = selection.value(name).dimension();
    Query members = Query.list(dimension.parts());
    Query wanted =
        part.isEmpty() ? Query.TRUE : holds(Query.of("?::VARCHAR", dimension.parts().get(0)), part);
    return selection
        .facts()
        .list(
            Query.of(
                "SELECT ?, count(*) AS n FROM facts WHERE ? AND ? GROUP BY ALL ORDER BY n DESC, 1 LIMIT ?",
                members,
                selection.condition(),
                wanted,
                limit),
            row -> new Offer(dimension.member().read(row), row.number()));
  }

  public List<Offer> activities(String part, int limit) {
    return commonest(
        Query.of(
            "SELECT name, instances FROM ? JOIN marks USING (mark) WHERE kind = 'ACTIVITY'",
            selection.reach(View.EVENTS)),
        part,
        limit);
  }

  public List<Offer> resources(String part, int limit) {
    return commonest(
        Query.of(
            """
            SELECT name, count(DISTINCT key) AS instances
            FROM (SELECT key, unnest(resources) AS name FROM ?) GROUP BY ALL
            """,
            selection.paths(View.EVENTS)),
        part,
        limit);
  }

  private List<Offer> commonest(Query names, String part, int limit) {
    return selection
        .facts()
        .list(
            Query.of(
                "SELECT name, instances FROM (?) WHERE ? ORDER BY 2 DESC, 1 LIMIT ?",
                names,
                holds(Query.of("name"), part),
                limit),
            row -> new Offer(row.text(), row.number()));
  }

  private static Query holds(Query text, String part) {
    return Query.of("contains(lower(?), lower(?::VARCHAR))", text, part);
  }
}
