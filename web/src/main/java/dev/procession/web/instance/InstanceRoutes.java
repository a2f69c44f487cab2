package dev.procession.web.instance;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.procession.api.Event;
import dev.procession.ejb.analysis.Outlooks;
import dev.procession.ejb.analysis.Timelines;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.removal.Erasures;
import dev.procession.ejb.operations.repair.Repairs;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.Limits;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Count;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Instances, their events, repairs and erasure. A repair answers with the new state. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class InstanceRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;
  @Inject Timelines timelines;
  @Inject Repairs repairs;
  @Inject Erasures erasures;

  @GET
  @Path("processes/{process}/instances")
  @OpenApi.Summary("Instances, by default the latest to start first")
  @OpenApi.Takes({"selection", "sort"})
  public Page<InstanceAnswer> list(@PathParam("process") String process) {
    return instances.list(shown.generation(process));
  }

  @GET
  @Path("processes/{process}/instances/{id}")
  @OpenApi.Summary("An instance, with its running stopwatches, deadlines, forecast and links")
  @OpenApi.Answers(InstanceDetails.class)
  public Response get(@PathParam("process") String process, @PathParam("id") String id) {
    Generation generation = shown.generation(process);
    // The version is read first, so that it is never newer than what the caller sees.
    Response.ResponseBuilder answer = Response.ok();
    repairs.version(generation, id).ifPresent(version -> answer.tag(new EntityTag(version)));
    return answer.entity(instances.details(generation, id, Outlooks.OF_API)).build();
  }

  @DELETE
  @Path("processes/{process}/instances/{id}")
  @RolesAllowed(Role.ADMIN)
  @OpenApi.Summary("Erases it, with its events and its share of all figures")
  @OpenApi.Takes("mentions")
  public Erasures.Erased erase(@PathParam("process") String process, @PathParam("id") String id) {
    Generation generation = shown.evenIfFaulty(process);
    boolean mentions = parameters.isTrue("mentions");
    return erasures
        .erase(generation.processId(), id, mentions, request.getRemoteUser())
        .orElseThrow(() -> RequestedInstances.missing(generation, id));
  }

  @GET
  @Path("processes/{process}/instances/{id}/events")
  @OpenApi.Summary("Its events, in the model's order")
  public Page<RawValue> events(@PathParam("process") String process, @PathParam("id") String id) {
    Generation generation = shown.evenIfFaulty(process);
    List<LoggedEvent> events = timelines.of(generation, id, Caller.of(request)::sees);
    if (events.isEmpty() && instances.find(generation, id).isEmpty()) {
      throw RequestedInstances.missing(generation, id);
    }
    return parameters
        .paging()
        .slice(events)
        .map(event -> new RawValue(CloudEvents.write(event.event())));
  }

  @GET
  @Path("processes/{process}/instances/{id}/conformance")
  @OpenApi.Summary("Its deviations from the diagram, and where it stands there")
  public InstanceConformance conformance(
      @PathParam("process") String process, @PathParam("id") String id) {
    Generation generation = shown.withDiagram(process);
    InstanceAnswer instance =
        instances
            .find(generation, id)
            .orElseThrow(() -> RequestedInstances.missing(generation, id));
    return InstanceConformance.of(
        InstanceConformance.path(
            generation.model(), instance, timelines.of(generation, id, other -> false)));
  }

  @POST
  @Path("processes/{process}/instances/{id}/retry")
  @RolesAllowed(Role.ADMIN)
  @OpenApi.Summary("Computes a parked instance again")
  @OpenApi.Takes("ifMatch")
  public Repaired retry(@PathParam("process") String process, @PathParam("id") String id) {
    return repair(process, id, repairs::retry);
  }

  @POST
  @Path("processes/{process}/instances/{id}/skip")
  @RolesAllowed(Role.ADMIN)
  @OpenApi.Summary("Leaves out the event that parked it")
  @OpenApi.Takes("ifMatch")
  public Repaired skip(@PathParam("process") String process, @PathParam("id") String id) {
    return repair(process, id, repairs::skip);
  }

  @POST
  @Path("processes/{process}/instances/{id}/replace")
  @RolesAllowed(Role.ADMIN)
  @OpenApi.Summary("Puts another event in the place of that one")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Body("Events")
  public Repaired replace(@PathParam("process") String process, @PathParam("id") String id)
      throws IOException {
    String json = Bodies.use(request, Limits.EVENT_BYTES, "an event", CloudEvents::text);
    Event replacement = CloudEvents.read(json);
    return repair(process, id, wanted -> repairs.replace(wanted, replacement));
  }

  private Repaired repair(String process, String id, Predicate<Repairs.Request> repair) {
    boolean computed =
        repair.test(
            new Repairs.Request(
                shown.generation(process), id, Preconditions.of(request), request.getRemoteUser()));
    return Repaired.of(
        instances.details(shown.generation(process), id, Outlooks.OF_PAGE), computed);
  }

  @GET
  @Path("processes/{process}/count")
  @OpenApi.Summary("How many instances such a list has")
  @OpenApi.Takes({"selection", "sort"})
  public Count count(@PathParam("process") String process) {
    return new Count(instances.count(shown.generation(process)));
  }
}
