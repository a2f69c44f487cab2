package dev.procession.ejb.work;

import static java.lang.System.Logger.Level.ERROR;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.monitor.MonitorReports;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Halving;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.projection.OvertakenException;
import dev.procession.ejb.work.projection.Projection;
import dev.procession.ejb.work.projection.Projections;
import dev.procession.ejb.work.projection.SqlInstances;
import dev.procession.engine.instance.Round;
import dev.procession.engine.instance.RoundClocks;
import dev.procession.engine.instance.Work;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Does the work requests of one process in one transaction. It first runs the model and writes the
 * instances' rows, behind their version fence. Then it locks the process's row and applies the
 * {@link Projections}. Any thread may call it.
 */
@Singleton
public class GroupCommit {
  private static final System.Logger LOG = System.getLogger(GroupCommit.class.getName());

  private final Database database;
  private final Catalog catalog;
  private final Projections projections;
  private final Clock clock;
  private final LongAdder computedAgain = new LongAdder();

  /** What each generation's round does. */
  private interface Action {
    void run(Round round, List<Work> works, @Nullable Round shown);
  }

  @Inject
  GroupCommit(Database database, Catalog catalog, Projections projections, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.projections = projections;
    this.clock = clock;
  }

  /**
   * Does the work. An instance whose work fails is parked, and does not keep the others from being
   * committed. Doing any of it a second time is harmless.
   *
   * @return the instances that could not even be parked
   * @throws UnavailableException while the database is away
   */
  public Set<String> commit(int processId, List<Work> works, Instant watermark) {
    Set<String> failed = new HashSet<>();
    Halving.attempt(
        works,
        some -> repeat(processId, some, watermark, Round::run),
        (work, failure) -> {
          if (!park(processId, work, failure)) {
            failed.add(work.instance());
          }
        });
    return failed;
  }

  /** How often this node has computed an instance again since it started. */
  public long computedAgain() {
    return computedAgain.sum();
  }

  /** Returns whether the instance is parked now. */
  private boolean park(int processId, Work work, Throwable failure) {
    LOG.log(ERROR, "The work on instance " + work.instance() + " failed; parking it", failure);
    String reason = "The server could not do the work: " + failure.getMessage();
    try {
      repeat(
          processId,
          List.of(work),
          Instant.EPOCH,
          (round, one, shown) -> round.parkAfterFailure(one.get(0), reason));
      return true;
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      LOG.log(
          ERROR,
          "Instance " + work.instance() + " could not be parked; its events stay pending",
          e);
      return false;
    }
  }

  private void repeat(int processId, List<Work> works, Instant watermark, Action action) {
    for (List<Work> left = works; !left.isEmpty(); ) {
      left = attempt(processId, left, watermark, action);
    }
  }

  /** Returns the work that needs another attempt. */
  private List<Work> attempt(int processId, List<Work> works, Instant watermark, Action action) {
    try {
      List<Round> rounds =
          database.call(
              sql ->
                  write(
                      sql,
                      catalog.get(sql, processId),
                      works,
                      new RoundClocks(clock.instant(), watermark),
                      action));
      computedAgain.add(rounds.get(0).computedAgain().size());
      MonitorReports reports = new MonitorReports();
      rounds.get(0).lines().forEach(reports::addOfInstance);
      reports.log();
      return works.stream()
          .filter(
              work ->
                  rounds.stream().anyMatch(round -> round.unfinished().contains(work.instance())))
          .toList();
    } catch (OvertakenException e) {
      return works;
    } catch (DeletedProcessException e) {
      return List.of();
    }
  }

  private List<Round> write(
      Sql sql, ProcessState process, List<Work> works, RoundClocks clocks, Action action) {
    RemovalFence removals = new RemovalFence(sql, process);
    List<Work> logged = removals.withoutRemovedEvents(works);
    List<Round> rounds = new ArrayList<>();
    sql.allowLongPauses();
    for (Generation generation : process.live()) {
      Round round = new Round(generation.model(), new SqlInstances(sql, generation), clocks);
      action.run(round, logged, rounds.isEmpty() ? null : rounds.get(0));
      rounds.add(round);
    }
    sql.limitPauses();
    ProcessState locked = catalog.lock(sql, process.id());
    if (!locked.hasGenerationsOf(process) || removals.hasOvertaken(works, locked)) {
      throw new OvertakenException();
    }
    Projection.Commit commit = new Projection.Commit(process, rounds, clocks);
    projections.all().forEach(projection -> projection.apply(sql, commit));
    return rounds;
  }
}
