package dev.procession.web.chain;

import dev.procession.ejb.delivery.ListenerDeliverer;
import dev.procession.ejb.delivery.ListenerRows;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** Lists the chains and the custom listeners, and discards what a chain cannot send. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class ChainRoutes {
  @Inject Parameters parameters;
  @Inject ChainOperations chains;
  @Inject ListenerDeliverer listeners;

  @GET
  @Path("chains")
  @OpenApi.Summary("The chains, with their states and counts")
  public Page<ChainOperations.Summary> list() {
    return parameters.paging().slice(chains.list());
  }

  @GET
  @Path("chains/{name}")
  @OpenApi.Summary("One of them")
  public ChainOperations.Summary get(@PathParam("name") String name) {
    return chains.list().stream()
        .filter(chain -> chain.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("There is no chain '" + name + "'"));
  }

  @DELETE
  @Path("chains/{name}/outbox")
  @OpenApi.Summary("Gives up what a chain has yet to send, and forgets one that is absent")
  public void discard(@PathParam("name") String name) {
    chains.discard(get(name).name());
  }

  @GET
  @Path("listeners")
  @OpenApi.Summary("The custom listeners that have fired, with their calls and errors")
  public Page<ListenerRows.Summary> listeners() {
    return parameters.paging().slice(listeners.list());
  }
}
