package dev.procession.web.status;

import dev.procession.ejb.operations.PrometheusScrape;
import dev.procession.ejb.user.Role;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.io.IOException;

/** What Prometheus scrapes. */
@Path("api/metrics")
@RolesAllowed(Role.VIEWER)
public class MetricsRoutes {
  @Inject PrometheusScrape scrapes;

  @GET
  public Response scrape(@Context HttpServletRequest request) throws IOException {
    return Response.ok(scrapes.read(Caller.of(request)::sees), PrometheusScrape.MEDIA_TYPE).build();
  }
}
