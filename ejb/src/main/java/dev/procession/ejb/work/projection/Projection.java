package dev.procession.ejb.work.projection;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.store.OwnedTable;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Round;
import dev.procession.engine.instance.RoundClocks;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that is derived from instances and kept in tables of its own. {@link Projections} lists
 * them all. Any thread may call one, and each method runs in its caller's transaction.
 */
public interface Projection {
  /** The tables that it owns. A test holds these against the schema. */
  List<OwnedTable> tables();

  /** Takes in what a group commit has made of its instances. The process's row is locked. */
  void apply(Sql sql, Commit commit);

  /** Takes instances out, as if they had never been. The process's row is locked. */
  default void remove(Sql sql, Removal removal) {
    for (OwnedTable table : tables()) {
      removal.ownersOf(table).forEach(id -> table.deleteInstances(sql, id, removal.instances()));
    }
  }

  /** Deletes some rows of a retired generation or of a deleted process, and returns how many. */
  default int sweep(Sql sql, OwnedTable.Owner owner, int id) {
    return tables().stream()
        .filter(table -> table.owner() == owner)
        .mapToInt(table -> table.sweep(sql, id))
        .sum();
  }

  /**
   * Follows the switch of readers to a generation that has been built. The process's row is locked.
   */
  default void show(Sql sql, Generation built) {}

  /**
   * What a group commit has done.
   *
   * @param rounds one for each of the process's live generations, in their order
   */
  record Commit(ProcessState process, List<Round> rounds, RoundClocks clocks) {}

  /**
   * Instances that leave a process. Their states are deleted already.
   *
   * @param changes what that does to the aggregates of each live generation, in their order
   * @param retired the IDs of the retired generations that must lose them too, ahead of the sweep
   * @param erases whether someone asked for it, where otherwise retention has ended
   */
  record Removal(
      ProcessState process,
      Collection<String> instances,
      List<AggregateChanges> changes,
      List<Integer> retired,
      boolean erases) {
    List<Integer> ownersOf(OwnedTable table) {
      return table.owner() == OwnedTable.Owner.PROCESS
          ? List.of(process.id())
          : Stream.concat(process.live().stream().map(Generation::id), retired.stream()).toList();
    }
  }
}
