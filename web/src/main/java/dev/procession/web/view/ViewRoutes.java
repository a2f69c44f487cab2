package dev.procession.web.view;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.SavedViews;
import dev.procession.ejb.delivery.view.ViewContent;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Mismatch;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;

/** A process's saved views: the caller's own, and those that are shared. */
@Path("api/processes/{process}/views")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class ViewRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject SavedViews views;
  @Inject RequestedView requested;

  /**
   * A view.
   *
   * @param query its filter and period
   */
  public record Answer(long id, String name, boolean shared, String query, List<String> parts) {
    static Answer of(SavedView view) {
      ViewContent content = view.content();
      return new Answer(
          view.id(), content.name(), content.shared(), content.query(), content.spelledParts());
    }
  }

  @GET
  @OpenApi.Summary("The caller's views and the shared ones, by name")
  public Page<Answer> list(@PathParam("process") String process) {
    return parameters
        .paging()
        .slice(views.list(shown.evenIfFaulty(process).processId(), Caller.of(request)))
        .map(Answer::of);
  }

  @POST
  @OpenApi.Summary("Saves a view. Only an editor may share one")
  @OpenApi.Body("View")
  @OpenApi.Answers(Answer.class)
  public Response add(@PathParam("process") String process) throws IOException {
    Generation generation = shown.generation(process);
    ViewContent content = content(new ViewCheck(generation.model(), null));
    return answer(views.add(generation.processId(), Caller.of(request), content));
  }

  @GET
  @Path("{id}")
  @OpenApi.Summary("One view")
  @OpenApi.Answers(Answer.class)
  public Response get(@PathParam("process") String process, @PathParam("id") long id) {
    return answer(requested.find(process, id));
  }

  @PUT
  @Path("{id}")
  @OpenApi.Summary("Replaces a view. Only an editor may change a shared one")
  @OpenApi.Takes({"ifMatch", "confirm"})
  @OpenApi.Body("View")
  @OpenApi.Answers(Answer.class)
  public Response put(@PathParam("process") String process, @PathParam("id") long id)
      throws IOException {
    SavedView view = requested.toChange(process, id);
    ViewContent content = content(new ViewCheck(shown.generation(process).model(), view.content()));
    return answer(views.change(view, change(), old -> content));
  }

  @POST
  @Path("{id}/parts")
  @OpenApi.Summary("Adds a part at a view's end, unless it has that already")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Body("ViewPart")
  @OpenApi.Answers(Answer.class)
  public Response addPart(@PathParam("process") String process, @PathParam("id") long id)
      throws IOException {
    SavedView view = requested.toChange(process, id);
    ViewPart part =
        new ViewCheck(shown.generation(process).model(), view.content())
            .part(JsonFields.of(request).withKeys("part").required("part"));
    return answer(views.change(view, change(), old -> old.plus(part)));
  }

  @DELETE
  @Path("{id}")
  @OpenApi.Summary("Deletes a view, and ends its mails")
  @OpenApi.Takes({"ifMatch", "confirm"})
  public void delete(@PathParam("process") String process, @PathParam("id") long id) {
    views.delete(requested.toChange(process, id), change());
  }

  private ViewContent content(ViewCheck check) throws IOException {
    JsonFields fields = JsonFields.of(request).withKeys("name", "shared", "query", "parts");
    String shared = requireNonNullElse(fields.text("shared"), "false");
    if (!List.of("true", "false").contains(shared)) {
      throw Mismatch.of("'shared' to be true or false", shared);
    }
    if (shared.equals("true") && !Caller.of(request).is(Role.EDITOR)) {
      throw Refusal.forbidden("Only an editor shares a view with all");
    }
    List<String> parts = fields.texts("parts");
    if (parts == null) {
      throw Refusal.badRequest("Expected at least one tile, table or list among the view's parts");
    }
    return new ViewContent(
        fields.required("name"),
        shared.equals("true"),
        check.query(Strings.nullToEmpty(fields.text("query"))),
        parts.stream().map(check::part).toList());
  }

  private SavedViews.Request change() {
    return new SavedViews.Request(
        Caller.of(request), Preconditions.of(request), parameters.isTrue("confirm"));
  }

  private static Response answer(SavedView view) {
    return Response.ok(Answer.of(view)).tag(view.version()).build();
  }
}
