package dev.procession.web.status;

import dev.procession.ejb.user.Role;
import dev.procession.web.http.ApiDocument;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;

/** The API's description of itself. */
@Path("api/openapi.json")
@RolesAllowed(Role.VIEWER)
public class OpenApiRoutes {
  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public Map<?, ?> get() {
    return ApiDocument.content();
  }
}
