package dev.procession.web.instance;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.InvalidCursorException;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;

/** The list of a process's instances. */
@Path("processes/{process}")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class InstanceListPage {
  private static final int PAGE_SIZE = 50;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;

  @GET
  @Path("instances")
  public Response list(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    ListRequest request =
        new ListRequest(
            generation.model(),
            parameters,
            Links.withQueryOf(Links.instances(process), parameters));
    if (parameters.text("column") != null && request.problems.isEmpty()) {
      return Html.seeOther(request.address);
    }
    Paging paging = new Paging(PAGE_SIZE, parameters.text("cursor"));
    Page<InstanceAnswer> page;
    try {
      page = instances.list(generation, request.selection, request.sort, paging);
    } catch (InvalidCursorException e) {
      return Html.seeOther(Links.withQueryOf(Links.instances(process), parameters));
    }
    String search = request.selection.search();
    InstanceList list =
        new InstanceList(
            new ValueWording(generation.model()),
            request.address,
            request.selection,
            request.sort,
            page,
            paging.cursor() == null,
            search == null ? null : instances.find(generation, search).orElse(null),
            request.problems,
            request.refusedCondition);
    return Response.ok(new Html("instances", list)).build();
  }

  /** The count above the list, which the browser asks for once the list is shown. */
  @GET
  @Path("count")
  public Html count(@PathParam("process") String process) {
    return new Html("count", instances.count(shown.generation(process), parameters));
  }
}
