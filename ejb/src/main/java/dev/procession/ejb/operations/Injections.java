package dev.procession.ejb.operations;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Deployments;
import dev.procession.ejb.catalog.ListenerClasses;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.intake.RunningChains;
import dev.procession.ejb.monitor.ContextAgenda;
import dev.procession.ejb.monitor.InputRouter;
import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.monitor.NodeMerge;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.node.Retry;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.ContextWakeups;
import dev.procession.ejb.work.Watermark;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.monitor.Library;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Injects and deletes monitors. Any thread may call it. */
@Dependent
public class Injections {
  /** How long a caller waits for the contexts to act. They go on after that. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final Database database;
  private final Programs programs;
  private final Catalog catalog;
  private final Watermark watermark;
  private final ContextWakeups contexts;
  private final ListenerClasses listeners;
  private final RunningChains chains;
  private final Nodes nodes;
  private final Monitors monitors;
  private final Clock clock;

  @Inject
  Injections(
      Database database,
      Programs programs,
      Catalog catalog,
      Watermark watermark,
      ContextWakeups contexts,
      ListenerClasses listeners,
      RunningChains chains,
      Nodes nodes,
      Monitors monitors,
      Clock clock) {
    this.database = database;
    this.programs = programs;
    this.catalog = catalog;
    this.watermark = watermark;
    this.contexts = contexts;
    this.listeners = listeners;
    this.chains = chains;
    this.nodes = nodes;
    this.monitors = monitors;
    this.clock = clock;
  }

  /**
   * Starts the monitors of a file, each in the place of any other of its name.
   *
   * @throws dev.procession.engine.language.syntax.SourceException at its first mistake
   */
  public Injected inject(Source source, String user) {
    Instant time = timeOfChange();
    for (ProcessState process : database.call(catalog::all)) {
      if (process.newest().fault() == null
          && database.call(sql -> Deployments.newestYaml(sql, process)).isPresent()) {
        String file = "(the model of " + process.name() + ")";
        declare(Source.of(file, process.newestModel().eventDeclarations()), user);
      }
    }
    Injected injected = database.call(sql -> inject(sql, source, user, time));
    database.run(programs::library);
    nodes.awaitFreshCopies();
    boolean started = awaitContexts(time);
    if (injected.unchanged()) {
      return injected;
    }
    return injected.with(
        injected.monitors().stream().flatMap(name -> monitors.find(name).stream()).toList(),
        started);
  }

  /** Ends all instances of a monitor, and returns whether there was one of that name. */
  public boolean delete(String name) {
    Instant time = timeOfChange();
    boolean found =
        database.call(
            sql -> {
              InputRouter router = new InputRouter(sql);
              boolean removed = Monitors.remove(sql, name, router, time);
              router.flush();
              return removed;
            });
    awaitContexts(time);
    return found;
  }

  /** The time that the contexts' clock is to read for an injection or a deletion. */
  private Instant timeOfChange() {
    if (!Retry.upTo(TIMEOUT).until(() -> clockRuns() || chains.waitsForApplication())) {
      throw new UnavailableException(
          "The clock of the monitors starts once the broker answers", null);
    }
    if (!clockRuns()) {
      // Chains hold their input, and with it the clock, until a monitor such as this one says that
      // the application is initialized.
      return clock.instant();
    }
    // What another node has taken by now comes before the change, as it would on one node.
    database
        .call(sql -> new NodeMerge(sql).latest())
        .ifPresent(latest -> awaitNone("merging WHERE time <= ?", latest));
    return watermark.stored();
  }

  private boolean clockRuns() {
    return !watermark.stored().equals(Instant.EPOCH);
  }

  /** Lets monitors use a model's event types, as they now are. */
  private void declare(Source declarations, String user) {
    database.run(
        sql -> {
          Library library = programs.lock(sql);
          if (inForce(sql, declarations, 0).isEmpty()) {
            programs.store(sql, library.compile(declarations), declarations, user);
          }
        });
  }

  private Injected inject(Sql sql, Source source, String user, Instant time) {
    Library library = programs.lock(sql);
    Program program = library.compileNew(source);
    boolean unchanged =
        inForce(sql, source, program.monitors().size())
            .map(library::program)
            .filter(program::hasTypesOf)
            .isPresent();
    if (!unchanged) {
      listeners.check(program.listenerClasses());
      programs.store(sql, program, source, user);
      InputRouter router = new InputRouter(sql);
      for (Monitor monitor : program.monitors()) {
        Monitors.remove(sql, monitor.name(), router, time);
        Monitors.add(sql, monitor, program, router, time);
      }
      router.flush();
    }
    return new Injected(
        source.start().file(),
        program.monitors().stream().map(Monitor::name).toList(),
        unchanged,
        program.remarks().stream().map(Object::toString).toList(),
        List.of(),
        null);
  }

  /** The last program from that file, if it has this text and all its monitors are running. */
  private Optional<Integer> inForce(Sql sql, Source source, int count) {
    return programs.unchanged(sql, source).filter(number -> Monitors.running(sql, number) == count);
  }

  /**
   * Waits until the contexts have taken all inputs up to a time. What an input causes has the
   * input's time, so that includes spawns and their subscriptions.
   */
  private boolean awaitContexts(Instant time) {
    contexts.wakeUp();
    return awaitNone(ContextAgenda.QUEUED + " AND time <= ?", time);
  }

  private boolean awaitNone(String rows, Instant time) {
    String waiting = "SELECT FROM " + rows + " LIMIT 1";
    return Retry.upTo(TIMEOUT)
        .until(() -> database.call(sql -> sql.first(waiting, row -> true, time)).isEmpty());
  }
}
