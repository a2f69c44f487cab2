package dev.procession.web.map;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.TimedVariant;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Filter;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The process map, and the variants: the sequences of activities that instances have taken. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class MapRoutes {
  private static final int VARIANTS_AT_ONCE = 2000;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedFilter filter;

  /** The map in one view. */
  public record Answer(
      List<ProcessMap.Node> nodes,
      List<Edge> edges,
      Map<String, Long> starts,
      Map<String, Long> ends) {}

  /** One activity directly after another, with the seconds between. */
  public record Edge(
      String from, String to, long count, BigDecimal avg, BigDecimal median, BigDecimal total) {
    static Edge of(ProcessMap.Edge edge) {
      return new Edge(
          edge.from(),
          edge.to(),
          edge.count(),
          edge.averageWait(),
          requireNonNull(edge.medianWait()),
          edge.totalWait());
    }
  }

  @GET
  @Path("processes/{process}/map")
  @OpenApi.Summary("The process map")
  @OpenApi.Takes({"selection", "table"})
  @OpenApi.Answers(Answer.class)
  public Response get(@PathParam("process") String process) {
    View view = view();
    ProcessMap map = filter.read(shown.generation(process), analysis -> analysis.map(view));
    if (CsvTable.isWanted(parameters)) {
      Iterable<List<@Nullable Object>> rows =
          Iterables.concat(
              Lists.transform(
                  map.nodes(),
                  node ->
                      CsvTable.row(
                          "activity",
                          node.activity(),
                          null,
                          node.count(),
                          node.averageWork(),
                          node.medianWork(),
                          node.work())),
              Lists.transform(
                  map.edges(),
                  edge ->
                      CsvTable.row(
                          "path",
                          edge.from(),
                          edge.to(),
                          edge.count(),
                          edge.averageWait(),
                          edge.medianWait(),
                          edge.totalWait())));
      return new CsvTable(
              process + "-map",
              List.of("kind", "from", "to", "count", "avg", "median", "total"),
              rows)
          .answer(parameters);
    }
    return Response.ok(
            new Answer(
                map.nodes(), map.edges().stream().map(Edge::of).toList(), map.starts(), map.ends()))
        .build();
  }

  private View view() {
    return requireNonNullElse(parameters.among("view", View.OF_MAP), View.EVENTS);
  }

  @GET
  @Path("processes/{process}/variants")
  @OpenApi.Summary("The variants, commonest first")
  @OpenApi.Takes({"selection", "table"})
  @OpenApi.Answers(value = TimedVariant.class, paged = true)
  public Response variants(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Filter chosen = filter.of(generation.model());
    View view = view();
    Function<Paging, Page<TimedVariant>> pages =
        paging -> filter.read(generation, chosen, analysis -> analysis.variants(view, paging));
    if (!CsvTable.isWanted(parameters)) {
      return Response.ok(pages.apply(parameters.paging())).build();
    }
    return new CsvTable(
            process + "-variants",
            List.of("id", "instances", "avg", "median", "activities"),
            Iterables.transform(
                Page.all(VARIANTS_AT_ONCE, pages),
                each ->
                    CsvTable.row(
                        each.id(),
                        each.instances(),
                        each.span().avg(),
                        each.span().median(),
                        String.join(" > ", each.activities()))))
        .answer(parameters);
  }
}
