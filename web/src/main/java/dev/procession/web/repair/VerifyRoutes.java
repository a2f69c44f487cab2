package dev.procession.web.repair;

import dev.procession.ejb.operations.Verdict;
import dev.procession.ejb.operations.Verifier;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.ShownGenerations;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** Checks a process's stored results against its event log. */
@Path("api/processes/{process}/verify")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class VerifyRoutes {
  @Inject ShownGenerations shown;
  @Inject Verifier verifier;

  @POST
  public Verdict verify(@PathParam("process") String process) {
    return verifier.verify(shown.generation(process));
  }
}
