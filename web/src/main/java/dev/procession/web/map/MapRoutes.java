package dev.procession.web.map;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.ProcessMaps;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.ProcessMap.Variant;
import dev.procession.engine.map.View;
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
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The process map, and the variants: the sequences of activities that instances have taken. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class MapRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject ProcessMaps maps;

  /** The map in one view. */
  public record Answer(
      List<ProcessMap.Node> nodes,
      List<Edge> edges,
      Map<String, Long> starts,
      Map<String, Long> ends) {}

  /** One activity directly after another, with the average and the sum of the seconds between. */
  public record Edge(String from, String to, long count, BigDecimal avg, BigDecimal total) {
    static Edge of(ProcessMap.Edge edge) {
      return new Edge(edge.from(), edge.to(), edge.count(), edge.averageWait(), edge.totalWait());
    }
  }

  @GET
  @Path("processes/{process}/map")
  @OpenApi.Summary("The process map")
  @OpenApi.Takes("view")
  public Answer get(@PathParam("process") String process) {
    ProcessMap map = maps.map(shown.generation(process).id(), view());
    return new Answer(
        map.nodes(), map.edges().stream().map(Edge::of).toList(), map.starts(), map.ends());
  }

  private View view() {
    return requireNonNullElse(parameters.oneOf("view", View.class), View.EVENTS);
  }

  @GET
  @Path("processes/{process}/variants")
  @OpenApi.Summary("The variants, commonest first")
  @OpenApi.Takes("view")
  public Page<Variant> variants(@PathParam("process") String process) {
    return maps.variants(shown.generation(process).id(), view(), parameters.paging());
  }
}
