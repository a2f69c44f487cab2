package dev.procession.ejb.operations;

import dev.procession.ejb.analysis.SqlCells;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.kpi.Cell;
import dev.procession.engine.kpi.CellKey;
import dev.procession.engine.kpi.Grain;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Compares a generation's cells and tallies with those of a scratch generation. For one thread. */
record AggregateCheck(Sql sql, Generation generation, int scratch, Findings findings) {
  void run() {
    sql.stream(
        """
        SELECT grain, start, block,
               (array_agg(aggregates) FILTER (WHERE generation_id > 0))[1],
               (array_agg(aggregates) FILTER (WHERE generation_id < 0))[1]
        FROM cell WHERE generation_id IN (?, ?)
        GROUP BY grain, start, block HAVING count(*) = 1 OR count(DISTINCT aggregates) > 1
        ORDER BY grain DESC, start, block
        """,
        this::compareCell,
        generation.id(),
        scratch);
    sql.stream(
        """
        SELECT kind, name, target,
               max(figures) FILTER (WHERE generation_id > 0), max(figures) FILTER (WHERE generation_id < 0)
        FROM (SELECT *, concat_ws(', ', 'count ' || count, 'timed ' || nullif(timed, 0),
                                  'seconds ' || nullif(trim_scale(seconds), 0), detail) AS figures
              FROM tally WHERE generation_id IN (?, ?)) t
        GROUP BY kind, name, target HAVING count(*) = 1 OR min(figures) <> max(figures)
        ORDER BY kind, name, target
        """,
        this::reportTally,
        generation.id(),
        scratch);
  }

  private void compareCell(ResultSet row) throws SQLException {
    CellKey key = SqlCells.key(row);
    String subject =
        "KPI cell of the %s from %s"
            .formatted(
                key.grain() == Grain.BLOCK
                    ? "block " + key.block() + " of the hour"
                    : key.grain().name().toLowerCase(Locale.ROOT),
                key.start().atZone(generation.model().zone()).toOffsetDateTime());
    Cell computed = cell(row.getBytes(5));
    try {
      cell(row.getBytes(4))
          .differencesFrom(computed)
          .forEach(each -> findings.differs(subject, each));
    } catch (RuntimeException e) {
      findings.differs(subject, "it cannot be read: " + e);
    }
  }

  private void reportTally(ResultSet row) throws SQLException {
    String target = row.getString(3);
    findings.differs(
        "Count of "
            + row.getString(1)
            + " "
            + row.getString(2)
            + (target.isEmpty() ? "" : " to " + target),
        "stored %s; computed %s"
            .formatted(orNothing(row.getString(4)), orNothing(row.getString(5))));
  }

  private static Cell cell(byte @Nullable [] bytes) {
    return bytes == null ? new Cell() : Cell.fromBytes(bytes);
  }

  private static String orNothing(@Nullable String figures) {
    return figures == null ? "nothing" : figures;
  }
}
