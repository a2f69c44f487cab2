package dev.procession.web.repair;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.primitives.Longs;
import dev.procession.ejb.operations.removal.Mentions;
import dev.procession.ejb.operations.repair.MessageRepairs;
import dev.procession.ejb.operations.repair.MessageRepairs.Changes;
import dev.procession.ejb.operations.repair.RepairLists;
import dev.procession.ejb.operations.repair.RepairLists.RejectionLine;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.Limits;
import dev.procession.engine.wording.Wording;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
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
import java.util.Map;

/** Messages that were no valid events. A repair answers with the message, now settled. */
@Path("api/rejected")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class RejectedRoutes {
  private static final String MESSAGE = "a request or message";

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject RepairLists lists;
  @Inject MessageRepairs repairs;
  @Inject Mentions mentions;

  /**
   * A message after a repair.
   *
   * @param result what came of it, in words
   */
  public record Settled(@JsonUnwrapped RejectedAnswer message, String result) {}

  /** How many messages were erased, also in words. */
  public record Erased(int erased, String result) {}

  @GET
  @OpenApi.Summary("The messages that could not go on along their chain, newest first")
  public Page<RejectionLine> list() {
    return lists.rejected(parameters.paging());
  }

  @GET
  @Path("mentions")
  @OpenApi.Summary("The rejected messages, settled or not, that have an ID or a name as a word")
  @OpenApi.Takes("of")
  public Page<Mentions.Mention> mentions() {
    String name = parameters.exact("of");
    if (name == null) {
      throw Refusal.badRequest("Expected an instance's ID or a process's name in 'of'");
    }
    return mentions.of(name, parameters.paging());
  }

  @POST
  @Path("erase")
  @OpenApi.Summary("Erases rejected messages with their repairs")
  @OpenApi.Body("RejectedIds")
  public Erased erase() throws IOException {
    List<String> ids = JsonFields.of(request).withKeys("ids").texts("ids");
    if (ids == null) {
      throw Refusal.badRequest("Expected at least one message to erase, but found none");
    }
    int erased =
        mentions.erase(ids.stream().map(RejectedRoutes::id).toList(), request.getRemoteUser());
    return new Erased(erased, "Erased " + Wording.count(erased, "rejected message") + ".");
  }

  private static long id(String text) {
    Long id = Longs.tryParse(text);
    if (id == null) {
      throw Refusal.badRequest("Expected a rejected message's ID, but found '" + text + "'");
    }
    return id;
  }

  @GET
  @Path("{id}")
  @OpenApi.Summary("One of them, with its body")
  @OpenApi.Answers(RejectedAnswer.class)
  public Response get(@PathParam("id") long id) {
    RejectedAnswer message = find(id);
    return Response.ok(message).tag(new EntityTag(message.version())).build();
  }

  @POST
  @Path("{id}/retry")
  @OpenApi.Summary("Sends it on from where it stopped, as it is")
  @OpenApi.Takes("ifMatch")
  public Settled retry(@PathParam("id") long id) {
    return sendOn(id, Changes.NONE);
  }

  @POST
  @Path("{id}/skip")
  @OpenApi.Summary("Gives it up")
  @OpenApi.Takes("ifMatch")
  public Settled skip(@PathParam("id") long id) {
    repairs.skip(id, Preconditions.of(request), request.getRemoteUser());
    return settled(find(id), "It was given up.");
  }

  @POST
  @Path("{id}/replace")
  @OpenApi.Summary("Sends it on from where it stopped, with another body")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Body("Message")
  public Settled replace(@PathParam("id") long id) throws IOException {
    return Bodies.use(
        request, Limits.MESSAGE_BYTES, MESSAGE, body -> sendOn(id, new Changes(body, Map.of())));
  }

  @POST
  @Path("{id}/mend")
  @OpenApi.Summary("Sends it on with another body, other metadata, or both")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Body("MessageChanges")
  public Settled mend(@PathParam("id") long id) throws IOException {
    return Bodies.use(
        request,
        Limits.MESSAGE_BYTES,
        MESSAGE,
        json -> sendOn(id, MessageChanges.read(json, find(id))));
  }

  private Settled sendOn(long id, Changes changes) {
    long taken = repairs.sendOn(id, changes, Preconditions.of(request), request.getRemoteUser());
    RejectedAnswer message = find(id);
    if (taken == 0) {
      return settled(message, "Its chain left it out, so nothing came of it.");
    }
    return settled(
        message,
        message.outbound() ? "It was sent out." : "It gave " + Wording.count(taken, "event") + ".");
  }

  private static Settled settled(RejectedAnswer message, String how) {
    return new Settled(message, "Message " + message.id() + " is settled. " + how);
  }

  private RejectedAnswer find(long id) {
    return RejectedAnswer.of(RejectedAnswer.find(lists, id));
  }
}
