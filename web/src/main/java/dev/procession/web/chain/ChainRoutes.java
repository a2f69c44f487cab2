package dev.procession.web.chain;

import dev.procession.api.chain.Receipt;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Lists chains, and feeds those that have the HTTP transport. */
@Path("api/chains")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class ChainRoutes {
  @Inject ChainOperations chains;

  /**
   * How many events a request gave, how many of its messages were rejected, and why the first was.
   */
  public record Answer(long accepted, long rejected, @Nullable String reason) {}

  @GET
  public Page<ChainOperations.Summary> list(@Context UriInfo address) {
    return new Parameters(address).paging().slice(chains.list());
  }

  @GET
  @Path("{name}")
  public ChainOperations.Summary get(@PathParam("name") String name) {
    return chains.list().stream()
        .filter(chain -> chain.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("There is no chain '" + name + "'"));
  }

  @POST
  @Path("{name}/messages")
  @RolesAllowed(Role.PRODUCER)
  public Response feed(
      @PathParam("name") String name, @Context HttpServletRequest request, @Context UriInfo address)
      throws IOException {
    Receipt receipt = ChainFeed.into(chains, name, request, address);
    return Response.accepted(new Answer(receipt.taken(), receipt.rejected(), receipt.reason()))
        .build();
  }

  @DELETE
  @Path("{name}/outbox")
  public void discard(@PathParam("name") String name) {
    chains.discard(get(name).name());
  }
}
