package dev.procession.web.monitor;

import dev.procession.ejb.monitor.Monitors;
import dev.procession.ejb.operations.Status;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.page.Html;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.List;

/** The monitors and contexts, and the instances of one monitor. */
@Path("operations/monitors")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.ADMIN)
public class MonitorPages {
  private static final int CONTEXTS_PER_PAGE = 20;

  @Inject Parameters parameters;
  @Inject Monitors monitors;
  @Inject StatusReader statuses;

  /** What the list shows. */
  public record ListView(
      List<Monitors.Summary> monitors,
      Page<Monitors.ContextSummary> contexts,
      boolean first,
      Status status) {}

  /** What a monitor's page shows. */
  public record OneView(
      Monitors.Summary monitor, Page<Monitors.Presence> contexts, boolean first) {}

  @GET
  public Html list() {
    Paging paging = paging();
    return new Html(
        "operations/monitors",
        new ListView(
            monitors.list(Paging.WHOLE).items(),
            monitors.contexts(paging),
            paging.cursor() == null,
            statuses.read()));
  }

  @GET
  @Path("{name}")
  public Html one(@PathParam("name") String name) {
    Paging paging = paging();
    return new Html(
        "operations/monitor",
        new OneView(
            monitors.find(name).orElseThrow(() -> MonitorRoutes.missing(name)),
            monitors.inspect(name, null, paging),
            paging.cursor() == null));
  }

  private Paging paging() {
    return new Paging(CONTEXTS_PER_PAGE, parameters.text("cursor"));
  }
}
