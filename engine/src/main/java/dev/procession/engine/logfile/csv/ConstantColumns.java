package dev.procession.engine.logfile.csv;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.row.RowEvents;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Finds the time columns that belong to the instance, since all its rows have the same value. */
final class ConstantColumns {
  /** So many cells are evidence enough, and bound the memory. */
  private static final int MOST_REMEMBERED = 100_000;

  private ConstantColumns() {}

  /**
   * The candidates that repeat within some instance and differ within none, ignoring empty cells.
   */
  static Set<Integer> among(Set<Integer> candidates, Table table) throws IOException {
    int id = table.columns().roles().getOrDefault(ColumnRole.INSTANCE, 0);
    Set<Integer> repeating = new HashSet<>();
    Set<Integer> varying = new HashSet<>();
    LongIntHashMap firstCells = new LongIntHashMap();
    table.forEachRow(
        (cells, line) -> {
          for (int column : candidates) {
            if (varying.contains(column)
                || cells.get(id).isBlank()
                || cells.get(column).isBlank()) {
              continue;
            }
            String cell = cells.get(column).strip();
            long key = RowEvents.hash(cells.get(id).strip()) + column;
            if (firstCells.containsKey(key)) {
              // One time of day may lie on several days.
              boolean same = firstCells.get(key) == cell.hashCode() && !TimeOfDay.is(cell);
              (same ? repeating : varying).add(column);
            } else if (firstCells.size() < MOST_REMEMBERED) {
              firstCells.put(key, cell.hashCode());
            }
          }
        });
    repeating.removeAll(varying);
    return repeating;
  }
}
