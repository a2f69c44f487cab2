package dev.procession.web.instance;

import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.Map;

/** How many instances a list has. It reads them all, so lists do not say it by themselves. */
@Path("api/processes/{process}/count")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class CountRoutes {
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;

  @GET
  public Map<String, Long> get(@PathParam("process") String process, @Context UriInfo address) {
    return Map.of("count", instances.count(shown.generation(process), new Parameters(address)));
  }
}
