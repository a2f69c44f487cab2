package dev.procession.ejb.monitor;

import static java.lang.System.Logger.Level.ERROR;

import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.delivery.Outputs;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.chain.Connectivity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Does the work requests of contexts. Any thread may call it, each with other contexts. */
@Singleton
public class ContextCommit {
  private static final System.Logger LOG = System.getLogger(ContextCommit.class.getName());

  private final Database database;
  private final Programs programs;
  private final Connectivity connectivity;
  private final Nodes nodes;
  private final ContextCache residents = new ContextCache();

  @Inject
  ContextCommit(Database database, Programs programs, Connectivity connectivity, Nodes nodes) {
    this.nodes = nodes;
    this.connectivity = connectivity;
    this.database = database;
    this.programs = programs;
  }

  /**
   * Lets each context take what is queued or due for it. A monitor's error is not thrown; a context
   * that fails in any other way is set aside, and does not keep the others from being committed.
   *
   * <p>It does nothing on a node that has lost the lead.
   *
   * @throws UnavailableException while the database is away
   */
  public void commit(List<Long> contexts, ContextClock clock) {
    // A round may leave its last contexts for the next, so none must always be last.
    List<Long> ids = new ArrayList<>(contexts);
    Collections.shuffle(ids);
    try {
      database
          .call(
              sql -> {
                ContextRound round =
                    new ContextRound(sql, residents, clock, new Outputs(sql, connectivity));
                if (nodes.holdLead(sql)) {
                  round.run(ids, programs);
                }
                return round;
              })
          .finish();
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      if (ids.size() == 1) {
        LOG.log(ERROR, "Context " + ids.get(0) + " is set aside until the next start", e);
        database.run(sql -> new SqlContexts(sql).setAside(ids.get(0), e.toString()));
      } else {
        commit(ids.subList(0, ids.size() / 2), clock);
        commit(ids.subList(ids.size() / 2, ids.size()), clock);
      }
    }
  }
}
