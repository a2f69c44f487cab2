package dev.procession.web.status;

import dev.procession.ejb.operations.StatusReader;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.PermitAll;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Map;

/** The probe for load balancers and launchers. It needs no sign-in. */
@Path("health/ready")
@PermitAll
public class HealthRoutes {
  @Inject StatusReader statuses;

  @GET
  @OpenApi.Summary("Whether events are taken: 200, or else 503")
  @OpenApi.Answers(Map.class)
  public Response ready() {
    if (!statuses.ready()) {
      throw new Refusal(
          Response.Status.SERVICE_UNAVAILABLE,
          "The server is not taking events: it is starting, or its database or broker is away");
    }
    return Response.ok(Map.of("ready", true), MediaType.APPLICATION_JSON).build();
  }
}
