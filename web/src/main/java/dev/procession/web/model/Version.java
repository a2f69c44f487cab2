package dev.procession.web.model;

import dev.procession.ejb.analysis.Instances.ParkReason;
import dev.procession.ejb.analysis.Instances.ParkedCount;
import dev.procession.ejb.catalog.StoredDiagram;
import dev.procession.ejb.catalog.StoredGeneration;
import dev.procession.ejb.catalog.StoredGeneration.State;
import dev.procession.ejb.catalog.UnfitEdits;
import dev.procession.engine.wording.Wording;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One model version as the API shows it.
 *
 * @param hasModel whether it has YAML
 * @param diagram the uploaded one
 * @param definitions those of an engine that are in force in it, oldest first; none beside an
 *     upload
 * @param built how many of the process's {@code instances} it has computed
 * @param parked how many of those it has parked; null once it is retired
 * @param fault why the first of them is parked
 * @param misfits the edited KPIs that do not fit it, if it is the newest
 * @param warning what the deployer should know: that it is unfinished, parks instances, drops KPIs
 *     or has a flawed diagram
 */
public record Version(
    int version,
    State state,
    Instant deployed,
    @Nullable String deployedBy,
    boolean hasModel,
    @Nullable UploadedDiagram diagram,
    List<EngineDefinition> definitions,
    long built,
    long instances,
    @Nullable Long parked,
    @Nullable ParkReason fault,
    List<String> misfits,
    @Nullable String warning) {

  /**
   * A BPMN file that someone has deployed.
   *
   * @param bpmnProcess the process in it that instances are checked against
   * @param others its other processes
   */
  public record UploadedDiagram(
      String file, StoredDiagram.Choice bpmnProcess, List<StoredDiagram.Choice> others) {}

  /** A definition that an engine has sent, by the engine's ID. */
  public record EngineDefinition(String id, String title) {}

  static Version of(
      StoredGeneration stored,
      List<StoredDiagram> diagrams,
      long instances,
      @Nullable ParkedCount parked,
      List<String> flaws) {
    State state = stored.state();
    UnfitEdits misfits = stored.misfits();
    List<String> warnings = new ArrayList<>();
    String name = "Version " + stored.version();
    if (state == State.BUILDING) {
      warnings.add(
          name + " comes into force once all instances are computed, and may yet park some.");
    }
    ParkReason fault = parked == null ? null : parked.first();
    if (parked != null && fault != null) {
      warnings.add(parkedWarning(name, parked.count(), instances, fault));
    }
    if (!misfits.names().isEmpty()) {
      warnings.add(
          "%s leaves out %s that it cannot compute: %s."
              .formatted(
                  name, Wording.count(misfits.names().size(), "edited KPI"), misfits.words()));
    }
    warnings.addAll(flaws);
    return new Version(
        stored.version(),
        state,
        stored.deployed(),
        stored.deployedBy(),
        stored.model() != null,
        diagrams.stream()
            .filter(StoredDiagram::isUpload)
            .map(each -> new UploadedDiagram(each.title(), each.bpmnProcess(), each.others()))
            .findFirst()
            .orElse(null),
        diagrams.stream()
            .filter(each -> !each.isUpload())
            .map(each -> new EngineDefinition(each.definition(), each.title()))
            .toList(),
        state == State.SHOWN ? instances : Math.min(stored.built(), instances),
        instances,
        parked == null ? null : parked.count(),
        fault,
        misfits.names(),
        warnings.isEmpty() ? null : String.join(" ", warnings));
  }

  private static String parkedWarning(String name, long parked, long instances, ParkReason fault) {
    return "%s parks %s of %s. The first, '%s', fails at %s: %s."
        .formatted(
            name,
            Wording.number(parked),
            Wording.count(Math.max(parked, instances), "instance"),
            fault.instance(),
            fault.place(),
            fault.reason());
  }
}
