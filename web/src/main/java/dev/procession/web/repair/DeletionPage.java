package dev.procession.web.repair;

import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.removal.Deletions;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Html;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** What would go with a process, and the form that deletes it. */
@Path("operations/delete")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.ADMIN)
public class DeletionPage {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries kpis;
  @Inject Deletions deletions;

  /** What the template shows. */
  public record View(String process, long instances, Deletions.Extent extent, String version) {}

  @GET
  public Html show() {
    String process = parameters.exact("process");
    if (process == null) {
      throw Refusal.notFound("Choose the process to delete under Operations, Models");
    }
    Generation generation = shown.generation(process);
    return new Html(
        "operations/delete",
        new View(
            process,
            kpis.summary(generation).instances(),
            deletions.extent(generation.processId()),
            Deletions.versionOf(generation.processId())));
  }
}
