package dev.procession.ejb.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnconfirmedException;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds KPIs and changes goals beside a process's model file. Any thread may call it. */
@Dependent
public class KpiEditor {
  private static final int MOST_EDITS = 100;

  private final Database database;
  private final Catalog catalog;
  private final Deployments deployments;
  private final Clock clock;

  /**
   * A stored edit.
   *
   * @param misfit why it is not in force under the present model
   */
  public record Edit(String name, JsonNode definition, @Nullable String misfit) {
    /** What a {@link Precondition} names it by. */
    public String version() {
      return Precondition.versionOf(definition);
    }
  }

  /**
   * A KPI as an edit would make it.
   *
   * @param stored whether the shown generation holds its aggregates already
   */
  public record Draft(Model model, Kpi kpi, boolean stored) {}

  @Inject
  KpiEditor(Database database, Catalog catalog, Deployments deployments, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.deployments = deployments;
    this.clock = clock;
  }

  public List<Edit> list(int processId) {
    return database.snapshot(sql -> list(sql, catalog.get(sql, processId)));
  }

  private static List<Edit> list(Sql sql, ProcessState process) {
    String yaml = yaml(sql, process);
    KpiEdits all = Deployments.edits(sql, process);
    KpiEdits fitting = all.fitting(yaml);
    Set<String> inForce = fitting.byName().keySet();
    List<Edit> edits = new ArrayList<>();
    all.byName()
        .forEach(
            (name, edit) -> {
              String misfit =
                  inForce.contains(name) ? null : misfit(yaml, fitting.with(name, edit));
              edits.add(new Edit(name, edit, misfit));
            });
    return edits;
  }

  /**
   * Checks an edit, and stores nothing.
   *
   * @throws RefusedChangeException with what is wrong
   */
  public Draft draft(int processId, String name, JsonNode edit) {
    return database.snapshot(sql -> draft(sql, catalog.get(sql, processId), name, edit));
  }

  private static Draft draft(Sql sql, ProcessState process, String name, JsonNode edit) {
    if (process.newestModel().declaresKpi(name) && !KpiEdits.onlyAdjusts(edit)) {
      throw new RefusedChangeException(
          "The model defines '%s', so only its target, better, ranges, alert and hidden can be changed"
              .formatted(name));
    }
    String yaml = yaml(sql, process);
    KpiEdits all = Deployments.edits(sql, process);
    KpiEdits present = all.fitting(yaml);
    KpiEdits edits = all.with(name, edit).fitting(yaml);
    if (!edits.byName().containsKey(name)) {
      throw new RefusedChangeException(misfit(yaml, present.with(name, edit)));
    }
    Model model = Catalog.compile(process.name(), yaml, edits, process.newestModel().diagrams());
    boolean stored = process.building() == null && edits.hasSameAggregatesAs(present, model);
    return new Draft(model, model.kpi(name).orElseThrow(), stored);
  }

  /**
   * Stores an edit, and returns the version that has it.
   *
   * @throws UnconfirmedException if other KPIs would not fit any more, or instances would expire
   */
  public int save(int processId, String name, JsonNode edit, ChangeRequest request) {
    return change(processId, name, edit, request).orElseThrow();
  }

  /**
   * Takes an edit back, and returns the version without it; nothing if there is no such edit.
   *
   * @throws UnconfirmedException if other KPIs are built on it, or instances would expire
   */
  public Optional<Integer> remove(int processId, String name, ChangeRequest request) {
    return change(processId, name, null, request);
  }

  private Optional<Integer> change(
      int processId, String name, @Nullable JsonNode edit, ChangeRequest request) {
    // Counting instances may take long, and the process's lock would hold up its events meanwhile.
    Optional<Loss> lostInstances =
        request.agreesToAnyLoss()
            ? Optional.empty()
            : database
                .snapshot(sql -> plan(sql, catalog.get(sql, processId), name, edit, request))
                .flatMap(change -> change.lostInstances(database, clock.instant()));
    return database.call(
        sql ->
            plan(sql, catalog.lock(sql, processId), name, edit, request)
                .map(change -> store(sql, change, lostInstances, request)));
  }

  /** Checks an edit or, with none, a removal. Gives nothing if there is nothing to remove. */
  private static Optional<KpiChange> plan(
      Sql sql, ProcessState process, String name, @Nullable JsonNode edit, ChangeRequest request) {
    KpiEdits before = Deployments.edits(sql, process);
    JsonNode stored = before.byName().get(name);
    request
        .precondition()
        .check(
            stored == null ? null : Precondition.versionOf(stored),
            "The KPI '" + (stored == null ? name : stored.path("title").asText(name)) + "'");
    if (edit == null) {
      return Optional.ofNullable(stored)
          .map(
              unused ->
                  new KpiChange(process, yaml(sql, process), name, before, before.without(name)));
    }
    draft(sql, process, name, edit);
    KpiEdits after = before.with(name, edit);
    if (after.byName().size() > MOST_EDITS) {
      throw new RefusedChangeException("The process is at the limit of 100 edited KPIs");
    }
    return Optional.of(new KpiChange(process, yaml(sql, process), name, before, after));
  }

  private int store(
      Sql sql, KpiChange change, Optional<Loss> lostInstances, ChangeRequest request) {
    request.checkConfirmed(
        Stream.concat(change.lostKpis(sql).stream(), lostInstances.stream()).toList());
    ProcessState process = change.process();
    sql.update(
        "UPDATE process SET kpi_edits = ? WHERE id = ?", change.after().json(), process.id());
    return deployments.add(
        sql, process, VersionFiles.newest(sql, process).withYaml(change.yaml()), request.user());
  }

  private static String misfit(String yaml, KpiEdits edits) {
    try {
      Model.parse("", yaml, edits);
      return "It is built on a KPI that was added after it";
    } catch (ModelException e) {
      return e.reason();
    }
  }

  /** The newest model, or the least one for a process that has none. */
  private static String yaml(Sql sql, ProcessState process) {
    return VersionFiles.orLeast(VersionFiles.newest(sql, process).yaml(), process.name());
  }
}
