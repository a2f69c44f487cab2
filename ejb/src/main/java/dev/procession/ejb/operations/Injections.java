package dev.procession.ejb.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.ListenerClasses;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.intake.RunningChains;
import dev.procession.ejb.monitor.ContextAgenda;
import dev.procession.ejb.monitor.InputRouter;
import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.monitor.NodeMerge;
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
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.Library;
import dev.procession.engine.monitor.Micros;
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
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Database database;
  private final Programs programs;
  private final Catalog catalog;
  private final Watermark watermark;
  private final ContextWakeups contexts;
  private final ListenerClasses listeners;
  private final RunningChains chains;
  private final Nodes nodes;
  private final Monitors monitors;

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
      Monitors monitors) {
    this.monitors = monitors;
    this.nodes = nodes;
    this.chains = chains;
    this.listeners = listeners;
    this.database = database;
    this.programs = programs;
    this.catalog = catalog;
    this.watermark = watermark;
    this.contexts = contexts;
  }

  /**
   * Starts the monitors of a file, each in the place of any other of its name.
   *
   * @throws dev.procession.engine.language.syntax.SourceException at its first mistake
   */
  public Injected inject(Source source, String user) {
    Instant time = timeOfChange();
    for (ProcessState process : database.call(catalog::all)) {
      if (process.live().get(process.live().size() - 1).version() > 0) {
        String file = "(the model of " + process.name() + ")";
        declare(Source.of(file, process.newestModel().eventDeclarations()), user);
      }
    }
    Injected injected = database.call(sql -> inject(sql, source, user, time));
    database.run(programs::library);
    nodes.outlastCopies();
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
              InputRouter post = new InputRouter(sql);
              boolean removed = remove(sql, name, post, time);
              post.flush();
              return removed;
            });
    awaitContexts(time);
    return found;
  }

  /** The time that the contexts' clock is to read for an injection or a deletion. */
  private Instant timeOfChange() {
    if (!Retry.of(PATIENCE).await(() -> clockRuns() || chains.waitsForApplication())) {
      throw new UnavailableException(
          "The clock of the monitors starts once the broker answers", null);
    }
    if (!clockRuns()) {
      // Input of unknown age holds the clock, and waits for the very monitor that is coming.
      return Instant.now();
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
      InputRouter post = new InputRouter(sql);
      for (Monitor monitor : program.monitors()) {
        remove(sql, monitor.name(), post, time);
        sql.update(
            "INSERT INTO monitor (name, key, program_number) VALUES (?, ?, ?)",
            monitor.name(),
            monitor.key(),
            program.number());
        post.deliver(ContextValue.MAIN, Micros.of(time), new Input.Inject(monitor.key()));
      }
      post.flush();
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
  private static Optional<Integer> inForce(Sql sql, Source source, int monitors) {
    return sql.first(
        """
        SELECT number FROM (SELECT * FROM program WHERE file = ? ORDER BY number DESC LIMIT 1) p
        WHERE source = ?
          AND (SELECT count(*) FROM monitor WHERE program_number = p.number AND NOT ended) = ?
        """,
        row -> row.getInt(1),
        source.start().file(),
        source.text().getBytes(UTF_8),
        monitors);
  }

  private static boolean remove(Sql sql, String name, InputRouter post, Instant time) {
    List<String> keys =
        sql.list("DELETE FROM monitor WHERE name = ? RETURNING key", row -> row.getString(1), name);
    keys.forEach(key -> post.deliver(ContextValue.MAIN, Micros.of(time), new Input.Delete(key)));
    return !keys.isEmpty();
  }

  /** What an input causes keeps its time, so this also waits for spawns and their subscriptions. */
  private boolean awaitContexts(Instant time) {
    contexts.nudge();
    return awaitNone(ContextAgenda.QUEUED + " AND time <= ?", time);
  }

  private boolean awaitNone(String rows, Instant time) {
    String waiting = "SELECT FROM " + rows + " LIMIT 1";
    return Retry.of(PATIENCE)
        .await(() -> database.call(sql -> sql.first(waiting, row -> true, time)).isEmpty());
  }
}
