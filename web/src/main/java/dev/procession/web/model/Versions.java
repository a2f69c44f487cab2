package dev.procession.web.model;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.catalog.ChangeRequest;
import dev.procession.ejb.catalog.Deployments;
import dev.procession.ejb.catalog.DiagramDeployments;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.catalog.StoredGeneration;
import dev.procession.ejb.catalog.StoredGeneration.State;
import dev.procession.ejb.node.Retry;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.model.ModelException;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Model versions as the API shows them. */
@Dependent
public class Versions {
  /** What the statuses of {@link #await} mean, for the OpenAPI document. */
  public static final String STATUSES =
      "200 once it is in force, or 202 while it is being computed.";

  static final String YAML = "application/yaml;charset=UTF-8";

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private final Processes processes;
  private final Deployments deployments;
  private final DiagramDeployments diagrams;
  private final ShownGenerations shown;
  private final KpiQueries kpis;
  private final Instances storedInstances;

  @Inject
  Versions(
      Processes processes,
      Deployments deployments,
      DiagramDeployments diagrams,
      ShownGenerations shown,
      KpiQueries kpis,
      Instances storedInstances) {
    this.processes = processes;
    this.deployments = deployments;
    this.diagrams = diagrams;
    this.shown = shown;
    this.kpis = kpis;
    this.storedInstances = storedInstances;
  }

  public Page<Version> list(String process, Paging paging) {
    long instances = instances(process);
    Generation newest = deployments.newest(process).orElse(null);
    return processes
        .versions(process, paging)
        .map(stored -> describe(process, stored, instances, newest));
  }

  /** The ETag of the newest version, or null if the process has none. */
  @Nullable String newestTag(String process) {
    return deployments.newest(process).map(Generation::tag).orElse(null);
  }

  String yaml(String process, int version) {
    String yaml = find(process, version).model();
    if (yaml == null) {
      throw Refusal.notFound("Version %d of '%s' has no model in YAML".formatted(version, process));
    }
    return yaml;
  }

  Response deployAgain(String process, int version, ChangeRequest request) throws ModelException {
    return await(process, deployments.deployAgain(process, find(process, version), request));
  }

  Response deploy(String process, String yaml, ChangeRequest request) throws ModelException {
    return await(process, deployments.deploy(process, yaml, request));
  }

  /** Reads who asks for a deployment or a KPI edit, and on what terms. */
  public static ChangeRequest changeRequest(HttpServletRequest request, Parameters parameters) {
    return new ChangeRequest(
        request.getRemoteUser(), Preconditions.of(request), agreedLoss(parameters.text("confirm")));
  }

  /** Waits a moment for a version, so that a caller who then reads mostly finds it in force. */
  public Response await(String process, int version) {
    Retry.upTo(LONGEST_WAIT).until(() -> find(process, version).state() != State.BUILDING);
    StoredGeneration stored = find(process, version);
    return Response.status(stored.state() == State.BUILDING ? Status.ACCEPTED : Status.OK)
        .entity(
            describe(process, stored, instances(process), deployments.newest(process).orElse(null)))
        .type(MediaType.APPLICATION_JSON)
        .build();
  }

  private Version describe(
      String process, StoredGeneration stored, long instances, @Nullable Generation newest) {
    return Version.of(
        stored,
        diagrams.list(process, stored.id()),
        instances,
        stored.state() == State.RETIRED ? null : storedInstances.countParked(stored.id()),
        newest != null && newest.id() == stored.id()
            ? newest.model().conformance().deploymentWarnings()
            : List.of());
  }

  StoredGeneration find(String process, int version) {
    return processes
        .version(process, version)
        .orElseThrow(
            () -> Refusal.notFound("The process '" + process + "' has no version " + version));
  }

  private long instances(String process) {
    return kpis.statuses(shown.evenIfFaulty(process)).instances();
  }

  private static long agreedLoss(@Nullable String confirm) {
    if (confirm == null || Ascii.equalsIgnoreCase(confirm, "false")) {
      return 0;
    }
    if (Ascii.equalsIgnoreCase(confirm, "true")) {
      return ChangeRequest.ANY_LOSS;
    }
    Long count = Longs.tryParse(confirm);
    if (count == null || count < 0) {
      throw Refusal.badRequest(
          "Expected 'confirm' to be true, or the count that a 409 gave, but found '"
              + confirm
              + "'");
    }
    return count;
  }
}
