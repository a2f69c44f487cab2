package dev.procession.ejb.catalog;

import com.google.common.primitives.Ints;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnconfirmedException;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.event.Limits;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Deploys models as new generations, and switches readers over to them. Any thread may call it. */
@Dependent
public class Deployments {
  private final Database database;
  private final Catalog catalog;
  private final ProcessDirectory directory;
  private final ListenerClasses listeners;
  private final Clock clock;

  @Inject
  Deployments(
      Database database,
      Catalog catalog,
      ProcessDirectory directory,
      ListenerClasses listeners,
      Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.directory = directory;
    this.listeners = listeners;
    this.clock = clock;
  }

  /**
   * Makes a model the process's newest, beside its diagrams, and returns its version. Where the
   * process has instances, it is then built in the background. Deploying the newest model again
   * changes nothing.
   *
   * @throws RefusedChangeException if it names another process, a source that another claims, or a
   *     listener that cannot be made
   * @throws UnconfirmedException if its retention would remove instances
   */
  public int deploy(String process, String yaml, ChangeRequest request) throws ModelException {
    return deploy(process, yaml, null, request);
  }

  /** Like {@link #deploy}, with the YAML and the uploaded diagram that an earlier version had. */
  public int deployAgain(String process, StoredGeneration earlier, ChangeRequest request)
      throws ModelException {
    return deploy(process, VersionFiles.orLeast(earlier.model(), process), earlier, request);
  }

  private int deploy(
      String process, String yaml, @Nullable StoredGeneration earlier, ChangeRequest request)
      throws ModelException {
    Model model = Model.parse(process + ".yaml", yaml);
    if (!model.process().equals(process)) {
      throw new RefusedChangeException(
          "Expected a model of the process '%s', but found one of '%s'"
              .formatted(process, model.process()));
    }
    Limits.checkName("process", process);
    listeners.check(model.listenerClasses());
    List<Loss> losses =
        request.agreesToAnyLoss() || !model.retention().isOn()
            ? List.of()
            : database
                .call(sql -> catalog.find(sql, process))
                .flatMap(found -> expiry(found, yaml, earlier))
                .stream()
                .toList();
    int version =
        database.call(
            sql -> {
              checkClaims(sql, model);
              ProcessState locked = catalog.lock(sql, catalog.create(sql, process).id());
              VersionFiles present = VersionFiles.newest(sql, locked);
              request
                  .precondition()
                  .check(
                      locked.newest().tag(),
                      present.yaml() != null,
                      "The model of '" + process + "'");
              request.checkConfirmed(losses);
              VersionFiles files =
                  earlier == null ? present.withYaml(yaml) : VersionFiles.of(sql, earlier.id());
              return add(sql, locked, files, request.user());
            });
    directory.awaitFreshCopies();
    return version;
  }

  /** The generation that a deployment's precondition is checked against. */
  public Optional<Generation> newest(String process) {
    return database.call(sql -> catalog.find(sql, process)).map(ProcessState::newest);
  }

  /** What a model would remove that the process keeps so far. */
  private Optional<Loss> expiry(
      ProcessState process, String yaml, @Nullable StoredGeneration earlier) {
    if (database.call(sql -> newestYaml(sql, process)).filter(yaml::equals).isPresent()) {
      return Optional.empty();
    }
    KpiEdits edits = database.call(sql -> edits(sql, process)).fitting(yaml);
    int withDiagrams = earlier == null ? process.newest().id() : earlier.id();
    Diagrams diagrams = database.call(sql -> catalog.diagrams(sql, process.name(), withDiagrams));
    Model next = Catalog.compile(process.name(), yaml, edits, diagrams);
    String linked = database.call(sql -> catalog.linkWarning(sql, process.name()));
    return new ExpiryCount(process, next, process.live(), clock.instant()).loss(database, linked);
  }

  /**
   * Shows a generation that is complete. Returns false if another has been deployed in its place,
   * or its process is deleted.
   */
  public boolean show(Sql sql, Generation built) {
    ProcessState process;
    try {
      process = catalog.lock(sql, built.processId());
    } catch (DeletedProcessException e) {
      return false;
    }
    Generation building = process.building();
    if (building == null || building.id() != built.id()) {
      return false;
    }
    retire(sql, process.shown());
    sql.update(
        "UPDATE process SET shown = building, building = NULL, scanning = false WHERE id = ?",
        process.id());
    return true;
  }

  /**
   * Begins to build a process's newest version anew where that is damaged. Readers keep the old
   * results until then. Should the damage come back, as after a fault in the server, the next build
   * waits for ten minutes.
   */
  public void replaceDamaged(Sql sql) {
    String damaged =
        """
        SELECT p.id FROM process p JOIN generation g ON g.id = coalesce(p.building, p.shown)
        WHERE g.damaged AND g.id <> ALL (?) AND NOT EXISTS (
          SELECT FROM generation
          WHERE process_id = p.id AND replaced AND coalesce(retired, now()) > now() - interval '10 minutes')
        LIMIT 1 FOR NO KEY UPDATE OF p SKIP LOCKED
        """;
    sql.first(damaged, row -> row.getInt(1), Ints.toArray(catalog.faultyGenerations()))
        .map(id -> catalog.get(sql, id))
        .filter(process -> process.newest().fault() == null)
        .ifPresent(
            process -> {
              System.getLogger(Deployments.class.getName())
                  .log(
                      System.Logger.Level.WARNING,
                      "The stored results of '"
                          + process.name()
                          + "' are damaged, and are computed again from the log");
              replace(sql, process);
            });
  }

  /** Has the processes that link to one which is being deleted built anew, without its events. */
  public void unlink(Sql sql, int deleted) {
    for (int reader :
        sql.list(
            "SELECT reader FROM link_reader WHERE source = ? AND reader <> source ORDER BY reader",
            row -> row.getInt(1),
            deleted)) {
      replace(sql, catalog.lock(sql, reader));
    }
  }

  private static void replace(Sql sql, ProcessState process) {
    Generation building = process.building();
    if (building != null) {
      retire(sql, building);
    }
    sql.update("UPDATE generation SET replaced = true WHERE id = ?", process.newest().id());
    sql.update(
        """
        WITH added AS (
          INSERT INTO generation
            (process_id, version, model, kpi_edits, diagrams, deployed, deployed_by, link_sources)
          SELECT process_id, version, model, kpi_edits, diagrams, deployed, deployed_by, link_sources
          FROM generation WHERE id = ?
          RETURNING *)
        UPDATE process SET building = added.id, scanning = added.link_sources IS NOT NULL
        FROM added WHERE process.id = added.process_id
        """,
        process.newest().id());
  }

  /** Deployments take turns from here on, or each of two would miss the other's claims. */
  private void checkClaims(Sql sql, Model model) {
    sql.each("SELECT pg_advisory_xact_lock('generation'::regclass::oid::integer, 0)", row -> {});
    for (ProcessState other : catalog.all(sql)) {
      for (String source : other.newestModel().sources()) {
        if (model.sources().contains(source) && !other.name().equals(model.process())) {
          throw new RefusedChangeException(
              "The source '%s' is already claimed by the process '%s'"
                  .formatted(source, other.name()));
        }
      }
    }
  }

  /**
   * Puts files in force together with the process's KPI edits and definitions, and returns its
   * version. Where only goals and wording change, that is at once, since nothing has to be computed
   * again.
   */
  int add(Sql sql, ProcessState process, VersionFiles files, String user) {
    String yaml = VersionFiles.orLeast(files.yaml(), process.name());
    int[] diagrams = new DiagramRows(sql, process.name()).inForce(files.upload());
    Generation building = process.building();
    Generation newest = process.newest();
    KpiEdits edits = edits(sql, process).fitting(yaml);
    if (newest.fault() == null
        && sql.first(
                """
                SELECT kpi_edits FROM generation
                WHERE id = ? AND model IS NOT DISTINCT FROM ? AND diagrams = ?
                """,
                row -> edits.hasSameAggregatesAs(new KpiEdits(row.getString(1)), newest.model()),
                newest.id(),
                files.yaml(),
                diagrams)
            .orElse(false)) {
      sql.update("UPDATE generation SET kpi_edits = ? WHERE id = ?", edits.json(), newest.id());
      sql.update("UPDATE process SET revision = revision + 1 WHERE id = ?", process.id());
      return newest.version();
    }
    if (building != null) {
      retire(sql, building);
    }
    int version = newest.version() + 1;
    String[] sources =
        Catalog.compile(process.name(), yaml, edits, Diagrams.NONE)
            .links()
            .sources()
            .toArray(String[]::new);
    sql.update(
        """
        WITH added AS (
          INSERT INTO generation (process_id, version, model, kpi_edits, diagrams, deployed_by, link_sources)
          VALUES (?, ?, ?, ?, ?, ?, nullif(?::text[], '{}'))
          RETURNING *)
        UPDATE process SET building = added.id, scanning = added.link_sources IS NOT NULL
        FROM added WHERE process.id = added.process_id
        """,
        process.id(),
        version,
        files.yaml(),
        edits.json(),
        diagrams,
        user,
        sources);
    // The locks keep a first instance from being committed unseen.
    String anyInstance =
        """
        SELECT FROM (SELECT shown FROM process WHERE id = ? OR name = ANY (?) ORDER BY id FOR SHARE) p,
          LATERAL (SELECT FROM instance WHERE generation_id = p.shown LIMIT 1) i
        LIMIT 1
        """;
    if (sql.first(anyInstance, row -> true, process.id(), sources).isEmpty()) {
      catalog.get(sql, process.id()).live().stream().skip(1).forEach(added -> show(sql, added));
    }
    return version;
  }

  /** All the edits of a process, also those that do not fit its present model. */
  static KpiEdits edits(Sql sql, ProcessState process) {
    return sql.first(
            "SELECT kpi_edits FROM process WHERE id = ?",
            row -> new KpiEdits(row.getString(1)),
            process.id())
        .orElseThrow();
  }

  /** The YAML of the newest version, if that has any. */
  public static Optional<String> newestYaml(Sql sql, ProcessState process) {
    return Optional.ofNullable(VersionFiles.newest(sql, process).yaml());
  }

  private static void retire(Sql sql, Generation generation) {
    sql.update("UPDATE generation SET retired = now() WHERE id = ?", generation.id());
  }
}
