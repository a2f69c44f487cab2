package dev.procession.ejb.analysis.query;

import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.FactSnapshot;
import dev.procession.ejb.analysis.fact.LocalHours;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.engine.field.Column;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Filter;
import java.time.Instant;

/**
 * The instances that a filter chooses, among the facts of one moment.
 *
 * @param now what ages count up to, and moving periods are taken from
 */
public record Selection(FactSnapshot facts, Model model, Filter filter, Instant now) {
  /** Holds for their rows of the table {@code facts}. For the others it is false or null. */
  public Query condition() {
    return new FilterSql(this).of(filter);
  }

  /** Their rows of the table {@code paths}, in one view. */
  public Query paths(View view) {
    Query chosen =
        filter.isEmpty()
            ? Query.TRUE
            : Query.of("key IN (SELECT key FROM facts WHERE ?)", condition());
    return Query.of("(SELECT * FROM paths WHERE ? AND ?)", FilterSql.in(view), chosen);
  }

  /**
   * Like {@link #paths}, for what does not depend on times or resources. A row stands for so many
   * {@code instances}: where each event counts, one running and one ended instance of a variant
   * stand for all.
   */
  public Query ways(View view) {
    if (view == View.DIAGRAM) {
      return Query.of(
          """
          (SELECT * FROM paths JOIN (
             SELECT min(key) AS key, count(*) AS instances FROM ? GROUP BY hash(counted))
           USING (key) WHERE ?)
          """,
          paths(view),
          FilterSql.in(view));
    }
    return view == View.STEPS
        ? Query.of("(SELECT *, 1 AS instances FROM ?)", paths(view))
        : Query.of(
            """
            (SELECT * FROM paths JOIN (
               SELECT min(key) AS key, count(*) AS instances FROM facts WHERE ?
                 GROUP BY variant, ended IS NULL)
             USING (key) WHERE of_events)
            """,
            condition());
  }

  /** Rows of a {@code mark} and how many of the {@code instances} have it. */
  public Query reach(View view) {
    return Query.of(
        """
        (SELECT mark, sum(instances)::BIGINT AS instances
         FROM (SELECT DISTINCT key, instances, unnest(list_concat(counted, timed)) AS mark FROM ?)
           GROUP BY ALL)
        """,
        ways(view));
  }

  /** Other instances of the same facts. */
  public Selection of(Filter other) {
    return new Selection(facts, model, other, now);
  }

  /** The same instances, with ages counted up to another time. */
  public Selection at(Instant time) {
    return new Selection(facts, model, filter, time);
  }

  public LocalHours hours() {
    return new LocalHours(model.zone());
  }

  public long count() {
    return facts.one(Query.of("SELECT count(*) FROM facts WHERE ?", condition()), FactRow::number);
  }

  /**
   * A value or a field. A field that no event has had is absent.
   *
   * @throws Mismatch if the name is neither
   */
  public ValueSql value(String name) {
    return value(model.vocabulary().column(name));
  }

  /** A built-in value, also where the model has one of the same name. */
  public ValueSql builtIn(Column column) {
    return value(builtInColumn(column));
  }

  /** How to name a built-in value, also where the model has one of the same name. */
  public Column builtInColumn(Column column) {
    return model.declares(column.name())
        ? new Column(FactColumns.builtIn(column), column.kind())
        : column;
  }

  /** Also takes {@link FactColumns#shareOf a share} of a KPI. */
  public ValueSql value(Column column) {
    return ValueSql.of(this, column);
  }
}
