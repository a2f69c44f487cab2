package dev.procession.web.monitor;

import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;

/** The contexts that hold anything. */
@Path("api/contexts")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class ContextRoutes {
  @Inject Monitors monitors;

  @GET
  public Page<Monitors.ContextSummary> list(@Context UriInfo address) {
    return monitors.contexts(new Parameters(address).paging());
  }
}
