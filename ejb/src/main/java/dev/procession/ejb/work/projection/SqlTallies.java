package dev.procession.ejb.work.projection;

import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.tally.Tallies;
import dev.procession.engine.tally.Tallies.Tally;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** One generation's rows of the table {@code tally}, within one transaction. */
record SqlTallies(Sql sql, int generation) {
  /** Adds to the counts, and deletes the rows that this brings to zero. */
  void add(Tallies changes) {
    SortedMap<Tallies.Key, Tally> tallies = changes.nonZero();
    if (tallies.isEmpty()) {
      return;
    }
    ColumnArrays<Map.Entry<Tallies.Key, Tally>> columns = new ColumnArrays<>(tallies.entrySet());
    List<String> zeros =
        sql.list(
            """
            WITH added AS (
              INSERT INTO tally AS t (generation_id, kind, name, target, count, timed, seconds, detail)
              SELECT ?, * FROM unnest(?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[],
                                      ?::text[]::numeric[], ?::text[])
              ON CONFLICT (generation_id, kind, name, target) DO UPDATE
              SET count = t.count + excluded.count, timed = t.timed + excluded.timed,
                  seconds = t.seconds + excluded.seconds
              RETURNING ctid AS place, count, timed, seconds)
            SELECT place::text FROM added WHERE count = 0 AND timed = 0 AND seconds = 0
            """,
            row -> row.getString(1),
            generation,
            columns.texts(each -> each.getKey().kind()),
            columns.texts(each -> each.getKey().name()),
            columns.texts(each -> each.getKey().target()),
            columns.numbers(each -> each.getValue().count()),
            columns.numbers(each -> each.getValue().timed()),
            columns.texts(each -> each.getValue().seconds().toString()),
            columns.texts(each -> each.getValue().detail()));
    if (!zeros.isEmpty()) {
      sql.update(
          "DELETE FROM tally WHERE ctid = ANY (?::text[]::tid[])",
          (Object) zeros.toArray(String[]::new));
    }
  }
}
