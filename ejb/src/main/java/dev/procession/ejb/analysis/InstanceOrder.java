package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.ejb.analysis.query.ValueSql;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.field.Column;
import java.time.Instant;
import java.util.List;

/** An order of instances. Absent values come last, and equal ones in the order of their IDs. */
public record InstanceOrder(Column column, boolean descending) {
  /** In this one, instances that have not started come first. */
  public static final InstanceOrder LATEST_FIRST =
      new InstanceOrder(new Column("started", Column.Kind.TIME), true);

  /** Longer text sorts by its beginning, so that a cursor stays short. */
  private static final int SORTED_CHARACTERS = 200;

  /** An instance's place in the order. The text comes last, since only it may hold a line break. */
  private record Place(String id, long absent, long first, long second, String text) {
    static Place read(List<String> parts) {
      return new Place(
          parts.get(0),
          Long.parseLong(parts.get(1)),
          Long.parseLong(parts.get(2)),
          Long.parseLong(parts.get(3)),
          String.join("\n", parts.subList(4, parts.size())));
    }

    List<?> parts() {
      return List.of(id, absent, first, second, text);
    }
  }

  /** A page of the IDs of some instances, in this order. */
  Page<String> ids(Selection selection, Paging paging) {
    // Ages grow from one page to the next. Counted up to a fixed time, they keep their order.
    ValueSql value = selection.at(Instant.EPOCH).value(column);
    boolean absentHigh = equals(LATEST_FIRST) || !descending;
    Query keys =
        Query.of(
            """
            (? IS NULL = ?)::BIGINT AS k1, coalesce(?, ?, ?) AS k2, ? AS k3, coalesce(left(?, ?), ?, '') AS k4
            """,
            value.main(),
            absentHigh ? Query.TRUE : Query.FALSE,
            value.number().whole(),
            value.time(),
            Query.number(descending ? -Long.MAX_VALUE : Long.MAX_VALUE),
            value.number().fraction(),
            value.text(),
            Query.number(SORTED_CHARACTERS),
            value.number().rest());
    Place after = paging.after(Place::read);
    Query beyond =
        after == null
            ? Query.TRUE
            : Query.of(
                "(k1, k2, k3, k4, id) "
                    + (descending ? "<" : ">")
                    + " (?::BIGINT, ?::BIGINT, ?::BIGINT, ?::VARCHAR, ?::VARCHAR)",
                after.absent(),
                after.first(),
                after.second(),
                after.text(),
                after.id());
    Query query =
        Query.of(
            """
            SELECT * FROM (SELECT id, ? FROM facts WHERE ?) WHERE ?
            ORDER BY k1 %1$s, k2 %1$s, k3 %1$s, k4 %1$s, id %1$s LIMIT ?
            """
                .formatted(descending ? "DESC" : "ASC"),
            keys,
            selection.condition(),
            beyond,
            Query.number(paging.limit() + 1L));
    List<Place> places =
        selection
            .facts()
            .list(
                query,
                row -> new Place(row.text(), row.number(), row.number(), row.number(), row.text()));
    return paging.cut(places, Place::parts).map(Place::id);
  }
}
