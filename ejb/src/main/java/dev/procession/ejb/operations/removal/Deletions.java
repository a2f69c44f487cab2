package dev.procession.ejb.operations.removal;

import static dev.procession.ejb.store.OwnedTable.Owner.PROCESS;
import static java.util.stream.Collectors.joining;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Deployments;
import dev.procession.ejb.catalog.DiagramRows;
import dev.procession.ejb.catalog.ProcessDirectory;
import dev.procession.ejb.delivery.alert.Subscriptions;
import dev.procession.ejb.delivery.view.SavedViews;
import dev.procession.ejb.operations.repair.Addressees;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.work.projection.Projections;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Deletes processes. One short transaction takes away the name and the generations, after which
 * nothing can reach the rows, and a loop sweeps those away a little at a time. Any thread on any
 * node may call it.
 */
@Dependent
public class Deletions {
  private static final Logger LOG = System.getLogger(Deletions.class.getName());
  private static final Duration REST = Duration.ofSeconds(2);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private final Database database;
  private final Catalog catalog;
  private final ProcessDirectory directory;
  private final Deployments deployments;
  private final Addressees addressees;
  private final Projections projections;
  private final GenerationSweeper sweeper;

  /**
   * What would go with a process, beside its instances.
   *
   * @param events all in its log, also those that wait in parked instances
   * @param rejected its rejected messages, settled or not
   * @param subscriptions those that are for it alone
   * @param linkWarning see {@link Catalog#linkWarning}
   */
  public record Extent(
      long events,
      long versions,
      long alerts,
      long rejected,
      long subscriptions,
      String linkWarning) {}

  @Inject
  Deletions(
      Database database,
      Catalog catalog,
      ProcessDirectory directory,
      Deployments deployments,
      Addressees addressees,
      Projections projections,
      GenerationSweeper sweeper) {
    this.database = database;
    this.catalog = catalog;
    this.directory = directory;
    this.deployments = deployments;
    this.addressees = addressees;
    this.projections = projections;
    this.sweeper = sweeper;
  }

  /** Tells a process from an earlier or later one of its name. */
  public static String versionOf(int processId) {
    return Precondition.versionOf(processId);
  }

  public Extent extent(int processId) {
    String name = database.call(sql -> catalog.get(sql, processId)).name();
    MessageOwner owner = new MessageOwner(name, directory.claims());
    addressees.catchUp();
    return database.call(
        sql ->
            new Extent(
                sql.number("SELECT sum(events) FROM event WHERE process_id = ?", processId),
                sql.number("SELECT max(version) FROM generation WHERE process_id = ?", processId),
                sql.number(
                    "SELECT count(*) FROM alert WHERE process_id = ? AND message IS NOT NULL",
                    processId),
                new RejectedMessages(sql).ofProcess(owner).size(),
                sql.number("SELECT count(*) FROM alert_subscription WHERE process = ?", name),
                catalog.linkWarning(sql, name)));
  }

  /** Returns once the name is free, and an event for it makes a new process on every node. */
  public void delete(int processId, Precondition precondition, String user) {
    String name = database.call(sql -> catalog.get(sql, processId)).name();
    precondition.check(versionOf(processId), "The process '" + name + "'");
    MessageOwner owner = new MessageOwner(name, directory.claims());
    addressees.catchUp();
    // Messages know a process only by its name, so they cannot wait for the loop.
    database.run(sql -> deleteMessages(sql, owner));
    long lastWaiting = database.call(sql -> detach(sql, processId));
    LOG.log(Logger.Level.INFO, "%s deleted the process %s".formatted(user, name));
    // Its last events may have caused more. Later ones belong to the next process of this name.
    database.run(sql -> new OutboxRemoval(sql).deleteWaiting(name, owner::has, lastWaiting));
    directory.awaitFreshCopies();
  }

  /** Deletes some rows of a deleted process, and returns how long to rest. */
  public Duration step() {
    return database.call(this::sweep) ? PAUSE : REST;
  }

  private static void deleteMessages(Sql sql, MessageOwner owner) {
    new OutboxRemoval(sql).deleteWaiting(owner.process(), owner::has, Long.MAX_VALUE);
    RejectedMessages rejected = new RejectedMessages(sql);
    rejected.delete(rejected.ofProcess(owner));
  }

  /** Returns the highest ID that a message of the process can have in the outbox. */
  private long detach(Sql sql, int id) {
    String name = catalog.lock(sql, id).name();
    deployments.unlink(sql, id);
    sql.update("INSERT INTO deleted_process (process_id, name) VALUES (?, ?)", id, name);
    sql.update(
        "UPDATE process SET name = NULL, shown = NULL, building = NULL, kpi_edits = '{}' WHERE id = ?",
        id);
    // A time long ago lets the sweep begin at once, since no reader needs to finish.
    sql.update("UPDATE generation SET retired = 'epoch' WHERE process_id = ? AND NOT swept", id);
    sql.update("DELETE FROM duplicate_count WHERE process_id = ?", id);
    Subscriptions.deleteAllFor(sql, name);
    SavedViews.deleteAllFor(sql, id);
    new DiagramRows(sql, name).deleteAll();
    return new OutboxRemoval(sql).lastWaiting();
  }

  private boolean sweep(Sql sql) {
    String anyRow =
        Stream.concat(
                LogRemoval.TABLES.stream(),
                projections.all().stream().flatMap(each -> each.tables().stream()))
            .filter(table -> table.owner() == PROCESS)
            .map(
                table ->
                    " OR EXISTS (SELECT FROM %s WHERE process_id = d.process_id OFFSET 0)"
                        .formatted(table.name()))
            .collect(joining());
    return sql.first(
            """
            SELECT process_id, name FROM deleted_process d
            WHERE deleted < now() - interval '7 days'
              OR EXISTS (SELECT FROM generation WHERE process_id = d.process_id OFFSET 0) %s
            ORDER BY process_id LIMIT 1 FOR UPDATE SKIP LOCKED
            """
                .formatted(anyRow),
            row -> Map.entry(row.getInt(1), row.getString(2)))
        .map(process -> sweep(sql, process.getKey(), process.getValue()))
        .orElse(false);
  }

  /** Returns whether it got any further. */
  private boolean sweep(Sql sql, int id, String name) {
    if (new LogRemoval(sql, id, name).sweep() + projections.sweep(sql, PROCESS, id) > 0
        || sweeper.sweep(sql)) {
      return true;
    }
    return sql.update("DELETE FROM generation WHERE process_id = ? AND swept", id) > 0
        || sql.update(
                """
                DELETE FROM process p USING deleted_process d
                WHERE p.id = ? AND d.process_id = p.id AND d.deleted < now() - interval '7 days'
                  AND NOT EXISTS (SELECT FROM generation WHERE process_id = p.id)
                """,
                id)
            > 0;
  }
}
