package dev.procession.web.model;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.ModelText;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;

/** The model that is in force. */
@Path("api/processes/{process}/model")
@RolesAllowed(Role.ADMIN)
public class ModelRoutes {
  private static final int MODEL_BYTES = 1 << 20;

  @Inject ShownGenerations shown;
  @Inject Versions versions;

  @GET
  public Response get(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    int version = generation.version();
    if (version == 0) {
      throw Refusal.notFound("The process '" + process + "' has no model in force");
    }
    return Response.ok(versions.yaml(process, version), Versions.YAML)
        .tag(generation.tag())
        .build();
  }

  @PUT
  public Response put(
      @PathParam("process") String process,
      @Context HttpServletRequest request,
      @Context UriInfo address)
      throws IOException, ModelException {
    return versions.deploy(
        process, read(process + ".yaml", request), ChangeRequests.of(request, address));
  }

  static String read(String fileName, HttpServletRequest request)
      throws IOException, ModelException {
    return ModelText.read(fileName, Bodies.use(request, MODEL_BYTES, "a model", bytes -> bytes));
  }
}
