package dev.procession.ejb.work;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Deployments;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.work.projection.Projections;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;

/**
 * Builds new generations. It walks through the instances in the log, and offers the moderator one
 * page at a time, so that live events wait for no more than that. An instance that begins meanwhile
 * needs no visit, since work requests update both generations. For one loop.
 */
@Dependent
public class GenerationBuilder {
  private static final Duration REST = Duration.ofMillis(200);
  private static final int EVENTS_A_PAGE = 10_000;

  private final Database database;
  private final Catalog catalog;
  private final Deployments deployments;
  private final Scheduler scheduler;
  private final Projections projections;

  @Inject
  GenerationBuilder(
      Database database,
      Catalog catalog,
      Deployments deployments,
      Scheduler scheduler,
      Projections projections) {
    this.database = database;
    this.catalog = catalog;
    this.deployments = deployments;
    this.scheduler = scheduler;
    this.projections = projections;
  }

  /** Takes each generation that is building one page further, and returns how long to rest. */
  public Duration step() {
    boolean advanced = false;
    for (ProcessState process : database.call(catalog::building)) {
      Generation building = process.building();
      advanced |= building != null && advance(building);
    }
    return advanced ? Duration.ZERO : REST;
  }

  private boolean advance(Generation building) {
    List<String> page = database.call(sql -> nextPage(sql, building));
    if (page.isEmpty()) {
      database.run(
          sql -> {
            if (deployments.show(sql, building)) {
              projections.all().forEach(projection -> projection.show(sql, building));
            }
          });
      return true;
    }
    if (!scheduler
        .refresh(page.stream().map(id -> new InstanceKey(building.processId(), id)).toList())
        .join()) {
      return false;
    }
    database.run(
        sql ->
            sql.update(
                "UPDATE generation SET built_up_to = ?, built = built + ? WHERE id = ? AND built_up_to < ?",
                page.get(page.size() - 1),
                page.size(),
                building.id(),
                page.get(0)));
    return true;
  }

  private static List<String> nextPage(Sql sql, Generation building) {
    String after =
        sql.first(
                "SELECT built_up_to FROM generation WHERE id = ?",
                row -> row.getString(1),
                building.id())
            .orElseThrow();
    return new EventLog(sql).instancesAfter(building.processId(), after, EVENTS_A_PAGE);
  }
}
