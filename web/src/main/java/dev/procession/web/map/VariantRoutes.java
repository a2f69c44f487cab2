package dev.procession.web.map;

import dev.procession.ejb.analysis.ProcessMaps;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.map.ProcessMap.Variant;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;

/** The sequences of activities that instances have taken. */
@Path("api/processes/{process}/variants")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class VariantRoutes {
  @Inject ShownGenerations shown;
  @Inject ProcessMaps maps;

  @GET
  public Page<Variant> list(@PathParam("process") String process, @Context UriInfo address) {
    Parameters parameters = new Parameters(address);
    return maps.variants(
        shown.generation(process).id(), MapRoutes.view(parameters), parameters.paging());
  }
}
