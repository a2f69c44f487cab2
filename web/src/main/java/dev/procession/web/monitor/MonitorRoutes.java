package dev.procession.web.monitor;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.operations.Injected;
import dev.procession.ejb.operations.Injections;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.Limits;
import dev.procession.engine.language.syntax.Source;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;

/** Injects, lists, inspects and deletes monitors, and lists the contexts that hold anything. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class MonitorRoutes {
  private static final int SOURCE_BYTES = 1 << 20;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Injections injections;
  @Inject Monitors monitors;

  @POST
  @Path("monitors")
  @OpenApi.Summary("Injects the monitors of an EPL file")
  @OpenApi.Takes("file")
  @OpenApi.Body("File")
  public Injected inject() throws IOException {
    String file = requireNonNullElse(parameters.text("file"), "injected.mon");
    Limits.checkName("file", file);
    String text = Bodies.use(request, SOURCE_BYTES, "a file of monitors", CloudEvents::text);
    return injections.inject(Source.of(file, text), request.getRemoteUser());
  }

  @GET
  @Path("monitors")
  @OpenApi.Summary("The monitors")
  public Page<Monitors.Summary> list() {
    return monitors.list(parameters.paging());
  }

  @GET
  @Path("monitors/{name}")
  @OpenApi.Summary("One monitor")
  public Monitors.Summary get(@PathParam("name") String name) {
    return monitors.find(name).orElseThrow(() -> missing(name));
  }

  @GET
  @Path("monitors/{name}/instances")
  @OpenApi.Summary("Its variables, listeners and channels, context by context")
  @OpenApi.Takes("context")
  public Page<Monitors.Presence> inspect(@PathParam("name") String name) {
    return monitors.inspect(get(name).name(), parameters.text("context"), parameters.paging());
  }

  @DELETE
  @Path("monitors/{name}")
  @OpenApi.Summary("Ends all its instances")
  public void delete(@PathParam("name") String name) {
    if (!injections.delete(name)) {
      throw missing(name);
    }
  }

  static Refusal missing(String name) {
    return Refusal.notFound("There is no monitor '" + name + "'");
  }

  @GET
  @Path("contexts")
  @OpenApi.Summary("The contexts")
  public Page<Monitors.ContextSummary> contexts() {
    return monitors.contexts(parameters.paging());
  }
}
