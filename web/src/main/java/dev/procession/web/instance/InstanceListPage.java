package dev.procession.web.instance;

import com.google.common.collect.Table;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.InvalidCursorException;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.filter.RequestedFilter;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of a process's instances. */
@Path("processes/{process}")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class InstanceListPage {
  private static final int PAGE_SIZE = 50;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject RequestedInstances instances;

  private record Listed(
      Page<String> ids, List<Column> named, Table<String, String, String> texts) {}

  @GET
  @Path("instances")
  public Response list(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    FilterBar bar = pages.bar(generation, Links.instances(process));
    if (parameters.text("kpi") != null && parameters.text("by") != null) {
      return Html.seeOther(
          Links.of(
              Links.instances(process),
              RequestedFilter.withGroup(Links.multimap(bar.address()), true).entries()));
    }
    Paging paging = new Paging(PAGE_SIZE, parameters.text("cursor"));
    try {
      return list(
          generation, bar, paging, RequestedInstances.order(generation.model(), parameters), null);
    } catch (Mismatch e) {
      return list(generation, bar, paging, InstanceOrder.LATEST_FIRST, e.reason());
    } catch (InvalidCursorException e) {
      return Html.seeOther(bar.address());
    }
  }

  private Response list(
      Generation generation,
      FilterBar bar,
      Paging paging,
      InstanceOrder order,
      @Nullable String problem) {
    FilteredPages.Filtered<Listed> read =
        pages.read(
            generation,
            bar,
            (analysis, checked) -> {
              Page<String> ids = analysis.ids(order, paging);
              List<Column> named =
                  new ValueWording(generation.model()).named(checked.filter(), order);
              return new Listed(ids, named, analysis.texts(named, ids.items()));
            });
    Listed listed = read.content();
    String search = parameters.text("search");
    InstanceList list =
        new InstanceList(
            read.bar(),
            order,
            listed == null
                ? null
                : instances
                    .of(generation, listed.ids())
                    .map(each -> each.with(listed.named(), listed.texts().row(each.id()))),
            paging.cursor() == null,
            search == null || search.contains("\0")
                ? null
                : instances.find(generation, search).orElse(null),
            problem);
    return Response.ok(new Html("instances", list)).build();
  }
}
