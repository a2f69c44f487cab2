package dev.procession.web.instance;

import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Html;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;

/** The count above a list of instances, which the list asks for once it is shown. */
@Path("processes/{process}/count")
@RolesAllowed(Role.VIEWER)
public class CountPage {
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process, @Context UriInfo address) {
    return new Html("count", instances.count(shown.generation(process), new Parameters(address)));
  }
}
