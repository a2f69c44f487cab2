package dev.procession.web.chain;

import dev.procession.ejb.delivery.ListenerDeliverer;
import dev.procession.ejb.delivery.ListenerRows;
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

/** The custom listeners that have fired. */
@Path("api/listeners")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class ListenerRoutes {
  @Inject ListenerDeliverer listeners;

  @GET
  public Page<ListenerRows.Summary> list(@Context UriInfo address) {
    return new Parameters(address).paging().slice(listeners.list());
  }
}
