package dev.procession.web.event;

import dev.procession.api.chain.Receipt;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.user.Role;
import dev.procession.engine.chain.Connectivity;
import dev.procession.web.chain.ChainFeed;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.util.Map;

/** Takes CloudEvents in the structured, batch and binary modes of their HTTP binding. */
@Path("api/events")
@RolesAllowed(Role.PRODUCER)
public class EventRoutes {
  @Inject ChainOperations chains;

  /** Answers once every event is durable. */
  @POST
  public Response post(@Context HttpServletRequest request, @Context UriInfo address)
      throws IOException {
    Receipt receipt = ChainFeed.into(chains, Connectivity.HTTP_CHAIN, request, address);
    return Response.accepted(Map.of("accepted", receipt.taken()))
        .type(MediaType.APPLICATION_JSON)
        .build();
  }
}
