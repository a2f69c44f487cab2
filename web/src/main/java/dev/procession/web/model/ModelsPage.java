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
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each process's model versions, and the upload of a new one. */
@Path("operations/models")
@RolesAllowed(Role.ADMIN)
public class ModelsPage {
  private static final int PROCESSES_PER_PAGE = 20;
  private static final int VERSIONS_PER_PAGE = 10;

  @Inject Processes processes;
  @Inject Versions versions;
  @Inject StatusReader statuses;

  /**
   * A process with a page of its versions.
   *
   * @param tag that of its newest version, with which a stale page deploys nothing
   */
  public record Versioned(String process, @Nullable String tag, Page<Version> versions) {}

  /**
   * What the template shows.
   *
   * @param alone whether one process was asked for, so that the cursor leads through its versions
   */
  public record View(Page<Versioned> processes, boolean alone, boolean first, Status status) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@Context UriInfo address, @Context HttpServletRequest request) {
    Parameters parameters = new Parameters(address);
    String process = parameters.exact("process");
    String cursor = parameters.text("cursor");
    Page<Versioned> page =
        process == null
            ? processes
                .names(Caller.of(request), new Paging(PROCESSES_PER_PAGE, cursor))
                .map(name -> versioned(name, null))
            : new Page<>(List.of(versioned(process, cursor)), null);
    return new Html(
        "operations/models", new View(page, process != null, cursor == null, statuses.read()));
  }

  private Versioned versioned(String process, @Nullable String cursor) {
    return new Versioned(
        process,
        versions.newestTag(process),
        versions.list(process, new Paging(VERSIONS_PER_PAGE, cursor)));
  }
}
