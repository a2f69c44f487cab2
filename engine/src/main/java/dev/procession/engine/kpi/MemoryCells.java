package dev.procession.engine.kpi;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Cells in their stored form, held in memory, for a run with no database. For one thread. */
public final class MemoryCells implements CellStore {
  private final Map<CellKey, byte[]> stored = new HashMap<>();

  @Override
  public Map<CellKey, Cell> load(Collection<CellKey> keys) {
    Map<CellKey, Cell> cells = new HashMap<>();
    for (CellKey key : keys) {
      byte[] bytes = stored.get(key);
      if (bytes != null) {
        cells.put(key, Cell.fromBytes(bytes));
      }
    }
    return cells;
  }

  @Override
  public void save(Map<CellKey, Cell> cells) {
    cells.forEach(
        (key, cell) -> stored.compute(key, (k, old) -> cell.isEmpty() ? null : cell.toBytes()));
  }

  @Override
  public void scan(Grain grain, Interval interval, BiConsumer<CellKey, Cell> visitor) {

    stored.forEach(
        (key, bytes) -> {
          if (key.grain() == grain && interval.contains(key.start())) {

            visitor.accept(key, Cell.fromBytes(bytes));
          }
        });
  }
}
