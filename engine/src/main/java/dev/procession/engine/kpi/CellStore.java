package dev.procession.engine.kpi;

import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;

/** Where one generation's cells are kept. Whoever changes them must be the only one who does. */
public interface CellStore {
  /** The cells that exist among those named. */
  Map<CellKey, Cell> load(Collection<CellKey> keys);

  /** Stores the cells, and removes those that are empty. */
  void save(Map<CellKey, Cell> cells);

  /** Visits the cells that start in the interval. */
  void scan(Grain grain, Interval interval, BiConsumer<CellKey, Cell> visitor);
}
