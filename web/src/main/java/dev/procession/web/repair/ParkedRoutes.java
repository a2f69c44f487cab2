package dev.procession.web.repair;

import dev.procession.ejb.analysis.Instances;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.model.Model;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.instance.InstanceAnswer;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.HashMap;
import java.util.Map;

/** The parked instances, of one process or of all. */
@Path("api/parked")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class ParkedRoutes {
  @Inject ShownGenerations shown;
  @Inject Instances instances;

  @GET
  public Page<InstanceAnswer> list(@Context UriInfo address) {
    Parameters parameters = new Parameters(address);
    String process = parameters.text("process");
    Map<String, Model> models = new HashMap<>();
    if (process != null) {
      models.put(process, model(process));
    }
    return instances
        .parked(process, parameters.paging())
        .map(
            parked ->
                InstanceAnswer.of(
                    models.computeIfAbsent(parked.process(), this::model), parked.instance()));
  }

  private Model model(String process) {
    return shown.generation(process).model();
  }
}
