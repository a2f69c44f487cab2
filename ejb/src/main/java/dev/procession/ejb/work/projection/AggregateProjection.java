package dev.procession.ejb.work.projection;

import static dev.procession.ejb.store.OwnedTable.Owner.GENERATION;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.OwnedTable;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.Round;
import jakarta.enterprise.context.Dependent;
import java.util.List;

/** The cells of KPIs, and the tallies of the summary and the map. */
@Dependent
class AggregateProjection implements Projection {
  @Override
  public List<OwnedTable> tables() {
    return List.of(
        new OwnedTable("cell", GENERATION, null), new OwnedTable("tally", GENERATION, null));
  }

  @Override
  public void apply(Sql sql, Commit commit) {
    commit.rounds().forEach(Round::writeAggregates);
  }

  /**
   * Subtracts the instances' shares. Nobody reads a retired generation's, which the sweep takes.
   */
  @Override
  public void remove(Sql sql, Removal removal) {
    List<Generation> live = removal.process().live();
    for (int i = 0; i < live.size(); i++) {
      removal.changes().get(i).applyTo(new SqlInstances(sql, live.get(i)));
    }
  }
}
