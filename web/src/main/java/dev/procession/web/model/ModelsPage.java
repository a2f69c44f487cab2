package dev.procession.web.model;

import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.operations.Status;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.page.Html;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each process's model versions, and the upload of a model or a diagram. */
@Path("operations/models")
@RolesAllowed(Role.ADMIN)
public class ModelsPage {
  private static final int PROCESSES_PER_PAGE = 20;
  private static final int VERSIONS_PER_PAGE = 10;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Processes processes;
  @Inject Versions versions;
  @Inject StatusReader statuses;

  /**
   * A process with a page of its versions.
   *
   * @param tag the ETag of its newest version, so that a stale page deploys nothing
   */
  public record ProcessVersions(String process, @Nullable String tag, Page<Version> versions) {
    public boolean lacksYaml() {
      return versions.items().isEmpty() || !versions.items().get(0).hasModel();
    }
  }

  /**
   * What the template shows.
   *
   * @param alone whether one process was asked for, so that the cursor leads through its versions
   * @param names of all processes, to choose from
   */
  public record View(
      Page<ProcessVersions> processes,
      List<String> names,
      boolean alone,
      boolean first,
      Status status) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show() {
    String process = parameters.exact("process");
    String cursor = parameters.text("cursor");
    Page<ProcessVersions> page =
        process == null
            ? processes
                .names(Caller.of(request), new Paging(PROCESSES_PER_PAGE, cursor))
                .map(name -> versionsOf(name, null))
            : new Page<>(List.of(versionsOf(process, cursor)), null);
    return new Html(
        "operations/models",
        new View(
            page,
            processes.allNames(Caller.of(request)),
            process != null,
            cursor == null,
            statuses.read()));
  }

  private ProcessVersions versionsOf(String process, @Nullable String cursor) {
    return new ProcessVersions(
        process,
        versions.newestTag(process),
        versions.list(process, new Paging(VERSIONS_PER_PAGE, cursor)));
  }
}
