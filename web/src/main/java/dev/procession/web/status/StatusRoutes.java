package dev.procession.web.status;

import dev.procession.ejb.operations.Status;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.user.Role;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** The backlog, and what was set aside. */
@Path("api/status")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class StatusRoutes {
  @Inject StatusReader statuses;

  @GET
  public Status status() {
    return statuses.read();
  }
}
