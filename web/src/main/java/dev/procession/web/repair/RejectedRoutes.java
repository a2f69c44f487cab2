package dev.procession.web.repair;

import dev.procession.ejb.query.Page;
import dev.procession.ejb.repair.RepairLists;
import dev.procession.ejb.repair.RepairLists.Rejection;
import dev.procession.ejb.repair.Repairs;
import dev.procession.ejb.repair.StoredRejection;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.Limits;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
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
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.time.Instant;

/** Messages that were no valid events. A repair answers with the message, now settled. */
@Path("api/rejected")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class RejectedRoutes {
  @Inject RepairLists lists;
  @Inject Repairs repairs;

  /** A rejected message with its body. */
  public record Answer(
      long id,
      Instant received,
      String chain,
      String plugin,
      boolean outbound,
      String reason,
      String body,
      boolean truncated,
      boolean settled) {}

  @GET
  public Page<Rejection> list(@Context UriInfo address) {
    return lists.rejected(new Parameters(address).paging());
  }

  @GET
  @Path("{id}")
  public Answer get(@PathParam("id") long id) {
    return find(lists, id);
  }

  static Answer find(RepairLists lists, long id) {
    StoredRejection stored =
        lists
            .rejected(id)
            .orElseThrow(() -> Refusal.notFound("There is no rejected message " + id));
    return new Answer(
        id,
        stored.received(),
        stored.chain(),
        stored.plugin(),
        stored.outbound(),
        stored.reason(),
        stored.body(),
        stored.truncated(),
        stored.settled());
  }

  @POST
  @Path("{id}/retry")
  public Answer retry(@PathParam("id") long id, @Context HttpServletRequest request) {
    repairs.retryRejected(id, request.getRemoteUser());
    return get(id);
  }

  @POST
  @Path("{id}/skip")
  public Answer skip(@PathParam("id") long id, @Context HttpServletRequest request) {
    repairs.skipRejected(id, request.getRemoteUser());
    return get(id);
  }

  @POST
  @Path("{id}/replace")
  public Answer replace(@PathParam("id") long id, @Context HttpServletRequest request)
      throws IOException {
    return Bodies.use(
        request,
        Limits.MESSAGE_BYTES,
        "a request or message",
        body -> {
          repairs.replaceRejected(id, body, request.getRemoteUser());
          return get(id);
        });
  }
}
