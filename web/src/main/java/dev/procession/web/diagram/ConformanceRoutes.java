package dev.procession.web.diagram;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.ConformanceSummary;
import dev.procession.ejb.analysis.DiagramFigures;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.DiagramMark;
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
import org.jspecify.annotations.Nullable;

/** What instances have done on their diagram, and where they have left it. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class ConformanceRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedFilter filter;

  /** The figures on one diagram. */
  public record OnDiagram(
      List<ElementFigures> elements,
      List<FlowFigures> flows,
      List<String> notInDiagram,
      List<String> notInLog) {}

  /**
   * A node. Its times are in seconds.
   *
   * @param count its runs that have ended, cancelled ones too
   * @param standing how many running instances are there now
   */
  public record ElementFigures(
      String id,
      String name,
      String kind,
      long count,
      long cancelled,
      long instances,
      long standing,
      @Nullable BigDecimal avg,
      @Nullable BigDecimal median,
      @Nullable BigDecimal total) {
    static ElementFigures of(FlowNode node, DiagramFigures figures) {
      DiagramFigures.Count count = figures.count(DiagramMark.ELEMENT, node.id());
      long armed = figures.count(DiagramMark.ARMED, node.id()).times();
      DiagramFigures.Time time = figures.time(node.id());
      return new ElementFigures(
          node.id(),
          node.label(),
          CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, node.kind().name()),
          count.times() + armed,
          figures.count(DiagramMark.CANCELLED, node.id()).times() + armed,
          count.instances(),
          figures.count(DiagramMark.STANDING, node.id()).instances(),
          time == null ? null : time.avg(),
          time == null ? null : time.median(),
          time == null ? null : time.total());
    }
  }

  /** A sequence flow, with the IDs of its ends. */
  public record FlowFigures(String id, String from, String to, long count, long instances) {
    static FlowFigures of(SequenceFlow flow, DiagramFigures figures) {
      DiagramFigures.Count count = figures.count(DiagramMark.FLOW, flow.id());
      return new FlowFigures(
          flow.id(), flow.source(), flow.target(), count.times(), count.instances());
    }
  }

  @GET
  @Path("processes/{process}/conformance")
  @OpenApi.Summary("How many instances keep to the diagram, and how the others deviate")
  @OpenApi.Takes({"selection", "table"})
  @OpenApi.Answers(ConformanceSummary.class)
  public Response conformance(@PathParam("process") String process) {
    ConformanceSummary summary = filter.read(shown.withDiagram(process), Analysis::conformance);
    if (!CsvTable.isWanted(parameters)) {
      return Response.ok(summary).build();
    }
    return new CsvTable(
            process + "-deviations",
            List.of("kind", "activity", "instances", "steps", "delay", "cost"),
            Lists.transform(
                summary.items(),
                item ->
                    CsvTable.row(
                        item.kind(),
                        item.activity(),
                        item.instances(),
                        item.steps(),
                        item.delay(),
                        item.cost())))
        .answer(parameters);
  }

  @GET
  @Path("processes/{process}/diagram/elements")
  @OpenApi.Summary("The counts and times on the diagram's elements and flows")
  @OpenApi.Takes({"selection", "table"})
  @OpenApi.Answers(OnDiagram.class)
  public Response elements(@PathParam("process") String process) {
    Generation generation = shown.withDiagram(process);
    ShownDiagram diagram = ShownDiagram.of(generation.model(), parameters.text("definition"));
    DiagramFigures figures = filter.read(generation, analysis -> analysis.diagram(true));
    List<ElementFigures> elements =
        diagram.check().nodes().stream().map(node -> ElementFigures.of(node, figures)).toList();
    if (CsvTable.isWanted(parameters)) {
      return new CsvTable(
              process + "-elements",
              List.of(
                  "id",
                  "name",
                  "kind",
                  "count",
                  "cancelled",
                  "instances",
                  "standing",
                  "avg",
                  "median",
                  "total"),
              Lists.transform(
                  elements,
                  each ->
                      CsvTable.row(
                          each.id(),
                          each.name(),
                          each.kind(),
                          each.count(),
                          each.cancelled(),
                          each.instances(),
                          each.standing(),
                          each.avg(),
                          each.median(),
                          each.total())))
          .answer(parameters);
    }
    return Response.ok(
            new OnDiagram(
                elements,
                diagram.flows().stream().map(flow -> FlowFigures.of(flow, figures)).toList(),
                List.copyOf(figures.of(DiagramMark.UNKNOWN).keySet()),
                diagram.notInLog(figures)))
        .build();
  }
}
