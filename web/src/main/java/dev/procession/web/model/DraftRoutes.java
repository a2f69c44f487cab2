package dev.procession.web.model;

import dev.procession.ejb.analysis.Timelines;
import dev.procession.ejb.user.Role;
import dev.procession.engine.model.draft.ModelDraft;
import dev.procession.web.http.ShownGenerations;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** A model drafted from all of a process's events. Nothing is deployed. */
@Path("api/processes/{process}/draft")
@RolesAllowed(Role.ADMIN)
public class DraftRoutes {
  @Inject ShownGenerations shown;
  @Inject Timelines timelines;

  @GET
  public Response get(@PathParam("process") String process) {
    ModelDraft draft = new ModelDraft(process);
    timelines.each(shown.generation(process), (instance, events) -> events.forEach(draft::add));
    return Response.ok(draft.toYaml(), Versions.YAML).build();
  }
}
