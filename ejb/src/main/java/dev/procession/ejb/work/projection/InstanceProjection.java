package dev.procession.ejb.work.projection;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.log.Duplicates;
import dev.procession.ejb.store.OwnedTable;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.Round;
import jakarta.enterprise.context.Dependent;
import java.util.List;

/**
 * The instances' own states. A round writes these before the process's row is locked, since their
 * version fence decides which of its work counts.
 */
@Dependent
class InstanceProjection implements Projection {
  @Override
  public List<OwnedTable> tables() {
    return SqlInstances.TABLES;
  }

  /** A state remembers the identities of its events, so the log need not keep their duplicates. */
  @Override
  public void apply(Sql sql, Commit commit) {
    for (Round round : commit.rounds()) {
      if (!round.duplicates().isEmpty()) {
        new Duplicates(sql, commit.process().id()).drop(round.duplicates());
      }
    }
  }

  @Override
  public void remove(Sql sql, Removal removal) {
    // Start again if a commit has created the instance meanwhile. No row lock prevents that.
    for (Generation generation : removal.process().live()) {
      if (!new SqlInstances(sql, generation).load(removal.instances()).isEmpty()) {
        throw new OvertakenException();
      }
    }
    Projection.super.remove(sql, removal);
  }
}
