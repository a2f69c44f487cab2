package dev.procession.web.model;

import dev.procession.ejb.user.Role;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;

/** Deploys a model to the process that it names. */
@Path("api/models")
@RolesAllowed(Role.ADMIN)
public class ModelUploadRoutes {
  @Inject Versions versions;

  @POST
  public Response post(@Context HttpServletRequest request, @Context UriInfo address)
      throws IOException, ModelException {
    String yaml = ModelRoutes.read("model", request);
    return versions.deploy(
        Model.parse("model", yaml).process(), yaml, ChangeRequests.of(request, address));
  }
}
