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
import org.jspecify.annotations.Nullable;

/** One generation's cells in the table {@code cell}, within one transaction. */
public final class SqlCells implements CellStore {
  /** Joins keys, given as arrays, to their rows {@code c}. */
  private static final String NAMED =
      """
      unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::bigint[])
        AS k (dimension, member, grain, start, block),
      LATERAL (SELECT ctid, * FROM cell
               WHERE dimension = k.dimension AND member = k.member AND grain = k.grain
                 AND start = from_micros(k.start) AND block = k.block AND generation_id = ?
               LIMIT 1) c
      """;

  private static final String SELECT =
      "SELECT c.dimension, c.member, c.grain, c.start, c.block, c.aggregates FROM ";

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
        row -> cells.put(key(row), Cell.fromBytes(row.getBytes(6))),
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
        5, new ColumnArrays<>(full).bytes(key -> Objects.requireNonNull(cells.get(key)).toBytes()));
    sql.update(
        """
        WITH k AS (
          SELECT * FROM unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::bigint[], ?::bytea[])
            AS k (dimension, member, grain, start, block, aggregates))
        INSERT INTO cell (generation_id, dimension, member, grain, start, block, aggregates)
        SELECT ?, dimension, member, grain, from_micros(start), block, aggregates FROM k
        ON CONFLICT (generation_id, dimension, grain, start, member, block)
        DO UPDATE SET aggregates = excluded.aggregates
        """,
        parameters.toArray());
  }

  @Override
  public void scan(
      String dimension,
      @Nullable String member,
      Grain grain,
      Interval interval,
      BiConsumer<CellKey, Cell> visitor) {
    sql.stream(
        SELECT
            + """
            cell c WHERE generation_id = ? AND dimension = ? AND grain = ?
              AND start >= ? AND start < ? AND member = coalesce(?, member)
            """,
        row -> visitor.accept(key(row), Cell.fromBytes(row.getBytes(6))),
        generation,
        dimension,
        grain.level(),
        interval.from(),
        interval.to(),
        member);
  }

  /** Reads a key from the first five columns: dimension, member, grain, start and block. */
  public static CellKey key(ResultSet row) throws SQLException {
    return new CellKey(
        row.getString(1),
        row.getString(2),
        Grain.ofLevel(row.getInt(3)),
        Sql.time(row, 4),
        row.getLong(5));
  }

  private List<Object> parameters(Collection<CellKey> keys) {
    ColumnArrays<CellKey> columns = new ColumnArrays<>(keys);
    return new ArrayList<>(
        List.of(
            columns.texts(CellKey::dimension),
            columns.texts(CellKey::member),
            columns.numbers(key -> key.grain().level()),
            columns.times(CellKey::start),
            columns.numbers(CellKey::block),
            generation));
  }
}
