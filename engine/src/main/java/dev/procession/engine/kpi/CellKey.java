package dev.procession.engine.kpi;

import java.time.Instant;
import java.time.ZoneId;

/**
 * Names a cell.
 *
 * @param block 0 at every grain but {@link Grain#BLOCK}
 */
public record CellKey(Grain grain, Instant start, long block) {
  /** The cell of a coarser grain that covers this one. */
  CellKey within(Grain coarser, ZoneId zone) {
    return new CellKey(coarser, coarser.unit().start(start, zone), 0);
  }
}
