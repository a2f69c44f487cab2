package dev.procession.ejb.analysis;

import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.kpi.Cell;
import dev.procession.engine.kpi.CellKey;
import dev.procession.engine.kpi.CellStore;
import dev.procession.engine.kpi.Grain;
import dev.procession.engine.kpi.Interval;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** One generation's cells in the table {@code cell}, within one transaction. */
public final class SqlCells implements CellStore {
  /** Joins keys, given as arrays, to their rows {@code c}. */
  private static final String NAMED =
      """
      unnest(?::bigint[], ?::bigint[], ?::bigint[]) AS k (grain, start, block),
      LATERAL (SELECT ctid, * FROM cell
               WHERE grain = k.grain AND start = from_micros(k.start) AND block = k.block
                 AND generation_id = ?
               LIMIT 1) c
      """;

  private static final String SELECT = "SELECT  c.grain, c.start, c.block, c.aggregates FROM ";

  private final Sql sql;
  private final int generation;

  public SqlCells(Sql sql, int generation) {
    this.sql = sql;
    this.generation = generation;
  }

  @Override
  public Map<CellKey, Cell> load(Collection<CellKey> keys) {
    Map<CellKey, Cell> cells = new HashMap<>();
    sql.each(
        SELECT + NAMED,
        row -> cells.put(key(row), Cell.fromBytes(row.getBytes(4))),
        parameters(keys).toArray());
    return cells;
  }

  @Override
  public void save(Map<CellKey, Cell> cells) {
    List<CellKey> empty = new ArrayList<>();
    List<CellKey> full = new ArrayList<>();
    cells.forEach((key, cell) -> (cell.isEmpty() ? empty : full).add(key));
    if (!empty.isEmpty()) {
      sql.update(
          "DELETE FROM cell WHERE ctid = ANY (ARRAY (SELECT c.ctid FROM " + NAMED + "))",
          parameters(empty).toArray());
    }
    List<Object> parameters = parameters(full);
    parameters.add(
        3, new ColumnArrays<>(full).bytes(key -> Objects.requireNonNull(cells.get(key)).toBytes()));
    sql.update(
        """
        WITH k AS (
          SELECT * FROM unnest( ?::bigint[], ?::bigint[], ?::bigint[], ?::bytea[])
            AS k (grain, start, block, aggregates))
        INSERT INTO cell (generation_id, grain, start, block, aggregates)
        SELECT ?, grain, from_micros(start), block, aggregates FROM k
        ON CONFLICT (generation_id, grain, start, block)
        DO UPDATE SET aggregates = excluded.aggregates
        """,
        parameters.toArray());
  }

  @Override
  public void scan(Grain grain, Interval interval, BiConsumer<CellKey, Cell> visitor) {

    sql.stream(
        SELECT + "cell c WHERE generation_id = ? AND grain = ? AND start >= ? AND start < ?",
        row -> visitor.accept(key(row), Cell.fromBytes(row.getBytes(4))),
        generation,
        grain.level(),
        interval.from(),
        interval.to());
  }

  /** Reads a key from the first three columns: grain, start and block. */
  public static CellKey key(ResultSet row) throws SQLException {
    return new CellKey(Grain.ofLevel(row.getInt(1)), Sql.time(row, 2), row.getLong(3));
  }

  private List<Object> parameters(Collection<CellKey> keys) {
    ColumnArrays<CellKey> columns = new ColumnArrays<>(keys);
    return new ArrayList<>(
        List.of(
            columns.numbers(key -> key.grain().level()),
            columns.times(CellKey::start),
            columns.numbers(CellKey::block),
            generation));
  }
}
