package dev.procession.web.repair;

import dev.procession.ejb.operations.repair.RepairLists;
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

/** The record of who repaired what. */
@Path("api/repairs")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class RepairRoutes {
  @Inject RepairLists lists;

  @GET
  public Page<RepairLists.Entry> list(@Context UriInfo address) {
    return lists.repairs(new Parameters(address).paging());
  }
}
