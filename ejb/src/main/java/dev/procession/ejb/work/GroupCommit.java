package dev.procession.ejb.work;

import static java.lang.System.Logger.Level.ERROR;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.delivery.Outputs;
import dev.procession.ejb.delivery.alert.Firings;
import dev.procession.ejb.delivery.alert.HistoryAlerts;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.log.Duplicates;
import dev.procession.ejb.monitor.Channels;
import dev.procession.ejb.monitor.MonitorReports;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.projection.OvertakenException;
import dev.procession.ejb.work.projection.SqlInstances;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.instance.FoundFiring;
import dev.procession.engine.instance.Round;
import dev.procession.engine.instance.RoundClocks;
import dev.procession.engine.instance.Work;
import dev.procession.engine.monitor.Effect;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Does the work requests of one process in one transaction: instance rows first, behind their
 * fence; then, holding the process's row, the aggregates. Any thread may call it.
 */
@Singleton
public class GroupCommit {
  private static final System.Logger LOG = System.getLogger(GroupCommit.class.getName());

  private final Database database;
  private final Catalog catalog;
  private final Programs programs;
  private final Connectivity connectivity;
  private final LongAdder computedAgain = new LongAdder();

  /** What each generation's round does. */
  private interface Action {
    void run(Round round, List<Work> works, @Nullable Round shown);
  }

  @Inject
  GroupCommit(Database database, Catalog catalog, Programs programs, Connectivity connectivity) {
    this.connectivity = connectivity;
    this.programs = programs;
    this.database = database;
    this.catalog = catalog;
  }

  /**
   * Does the work. An instance whose work fails is parked, and does not keep the others from being
   * committed. Doing any of it a second time is harmless.
   *
   * @return the instances that could not even be parked
   * @throws UnavailableException while the database is away
   */
  public Set<String> commit(int processId, List<Work> works, Instant watermark) {
    try {
      for (List<Work> left = works; !left.isEmpty(); ) {
        left = attempt(processId, left, watermark, Round::run);
      }
      return Set.of();
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      if (works.size() == 1) {
        return setAside(processId, works.get(0), e);
      }
      int half = works.size() / 2;
      Set<String> failed = new HashSet<>(commit(processId, works.subList(0, half), watermark));
      failed.addAll(commit(processId, works.subList(half, works.size()), watermark));
      return failed;
    }
  }

  /** How often this node has computed an instance again since it started. */
  public long computedAgain() {
    return computedAgain.sum();
  }

  private Set<String> setAside(int processId, Work work, Throwable failure) {
    LOG.log(ERROR, "The work on instance " + work.instance() + " failed; parking it", failure);
    String reason = "The server could not do the work: " + failure.getMessage();
    try {
      for (List<Work> left = List.of(work); !left.isEmpty(); ) {
        left =
            attempt(
                processId,
                left,
                Instant.EPOCH,
                (round, one, shown) -> round.setAside(one.get(0), reason));
      }
      return Set.of();
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      LOG.log(
          ERROR,
          "Instance " + work.instance() + " could not be parked; its events stay pending",
          e);
      return Set.of(work.instance());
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
                      new RoundClocks(Instant.now(), watermark),
                      action));
      computedAgain.add(rounds.get(0).computedAgain().size());
      MonitorReports reports = new MonitorReports();
      rounds.get(0).lines().forEach(reports::addOfInstance);
      reports.log();
      return works.stream()
          .filter(
              work -> rounds.stream().anyMatch(round -> round.undone().contains(work.instance())))
          .toList();
    } catch (OvertakenException e) {
      return works;
    } catch (DeletedProcessException e) {
      return List.of();
    }
  }

  private List<Round> write(
      Sql sql, ProcessState process, List<Work> works, RoundClocks present, Action action) {
    RemovalFence removals = new RemovalFence(sql, process);
    List<Work> logged = removals.withoutRemovedEvents(works);
    List<Round> rounds = new ArrayList<>();
    sql.allowLongPauses();
    for (Generation generation : process.live()) {
      Round round =
          new Round(
              generation.model(), new SqlInstances(sql, process.id(), generation.id()), present);
      action.run(round, logged, rounds.isEmpty() ? null : rounds.get(0));
      rounds.add(round);
    }
    sql.limitPauses();
    ProcessState locked = catalog.lock(sql, process.id());
    if (!locked.hasGenerationsOf(process) || removals.hasOvertaken(works, locked)) {
      throw new OvertakenException();
    }
    for (Round round : rounds) {
      round.finish();
      if (!round.duplicates().isEmpty()) {
        new Duplicates(sql, process.id()).drop(round.duplicates());
      }
    }
    Round shown = rounds.get(0);
    List<FoundFiring> news =
        new Firings(sql, process.shown()).record(shown.notices(), shown.computedAgain());
    new HistoryAlerts(sql, process.shown()).follow(shown.ended());
    send(sql, news, present);
    putOut(sql, process.name(), news);
    Generation building = process.building();
    if (building != null) {
      new Firings(sql, building).stage(rounds.get(1).notices(), rounds.get(1).computedAgain());
    }
    return rounds;
  }

  /** Gives the events that new firings send to the contexts that hear them. */
  private void send(Sql sql, List<FoundFiring> notices, RoundClocks present) {
    List<Effect.Publish> sent =
        notices.stream()
            .flatMap(each -> each.firing().outputs().stream())
            .filter(Effect.Publish.class::isInstance)
            .map(Effect.Publish.class::cast)
            .toList();
    if (!sent.isEmpty()) {
      new Channels(sql, programs).send(sent, present.watermark());
    }
  }

  /** Gives their outputs to chains and custom listeners. */
  private void putOut(Sql sql, String process, List<FoundFiring> notices) {
    Outputs outputs = new Outputs(sql, connectivity);
    for (FoundFiring notice : notices) {
      for (Effect effect : notice.firing().outputs()) {
        outputs.add(
            effect,
            notice.firing().time(),
            Map.of("process", process, "subject", notice.instance()));
      }
    }
    outputs.flush();
  }
}
