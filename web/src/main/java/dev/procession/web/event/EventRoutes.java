package dev.procession.web.event;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.procession.api.chain.Receipt;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.user.Role;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.chain.HttpTransport;
import dev.procession.engine.event.Limits;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands requests to the HTTP transport of a chain, and answers once their events are durable. */
@Path("api")
@RolesAllowed(Role.PRODUCER)
public class EventRoutes {
  @Inject ChainOperations chains;

  /** How many events a request gave, how many messages were rejected, and why the first was. */
  public record FeedAnswer(long accepted, long rejected, @Nullable String reason) {}

  @POST
  @Path("events")
  @OpenApi.Summary("Stores CloudEvents in the structured, batch or binary mode, all or none")
  @OpenApi.Body("Events")
  @OpenApi.Answers(value = Map.class, status = "202", description = "All are durable.")
  public Response post(@Context HttpServletRequest request, @Context UriInfo address)
      throws IOException {
    Receipt receipt = receive(Connectivity.HTTP_CHAIN, request, address);
    return Response.accepted(Map.of("accepted", receipt.taken()))
        .type(MediaType.APPLICATION_JSON)
        .build();
  }

  @POST
  @Path("chains/{name}/messages")
  @Produces(MediaType.APPLICATION_JSON)
  @OpenApi.Summary("Feeds the body to a chain that has the HTTP transport")
  @OpenApi.Takes("metadata")
  @OpenApi.Body("Message")
  @OpenApi.Answers(
      value = FeedAnswer.class,
      status = "202",
      description = "All of it is durable, as events or as rejected messages.")
  public Response feed(
      @PathParam("name") String name, @Context HttpServletRequest request, @Context UriInfo address)
      throws IOException {
    Receipt receipt = receive(name, request, address);
    return Response.accepted(new FeedAnswer(receipt.taken(), receipt.rejected(), receipt.reason()))
        .build();
  }

  private Receipt receive(String name, HttpServletRequest request, UriInfo address)
      throws IOException {
    HttpTransport transport =
        chains
            .httpOf(name)
            .orElseThrow(
                () -> Refusal.notFound("There is no chain '" + name + "' with the HTTP transport"));
    Map<String, String> headers = new HashMap<>();
    for (String header : Collections.list(request.getHeaderNames())) {
      headers.put(Ascii.toLowerCase(header), request.getHeader(header));
    }
    Map<String, String> query =
        Map.copyOf(
            Maps.transformValues(address.getQueryParameters(), all -> String.join(",", all)));
    return Bodies.use(
        request,
        Limits.MESSAGE_BYTES,
        "a request or message",
        body -> ChainOperations.await(transport.receive(body, headers, query)));
  }
}
