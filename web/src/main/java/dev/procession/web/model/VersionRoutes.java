package dev.procession.web.model;

import dev.procession.ejb.user.Role;
import dev.procession.engine.model.ModelException;
import dev.procession.web.http.Parameters;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Every model that a process has had. */
@Path("api/processes/{process}/versions")
@RolesAllowed(Role.ADMIN)
public class VersionRoutes {
  @Inject Versions versions;

  @GET
  @Produces(MediaType.APPLICATION_JSON)
  public Response list(@PathParam("process") String process, @Context UriInfo address) {
    // The tag is read first, so that it is never newer than the list.
    String tag = versions.newestTag(process);
    return Response.ok(versions.list(process, new Parameters(address).paging())).tag(tag).build();
  }

  @GET
  @Path("{version}/model")
  public Response model(@PathParam("process") String process, @PathParam("version") int version) {
    return Response.ok(versions.yaml(process, version), Versions.YAML).build();
  }

  /** Deploys an earlier model again. */
  @POST
  @Path("{version}/deploy")
  public Response deploy(
      @PathParam("process") String process,
      @PathParam("version") int version,
      @Context HttpServletRequest request,
      @Context UriInfo address)
      throws ModelException {
    return versions.deploy(
        process, versions.yaml(process, version), ChangeRequests.of(request, address));
  }
}
