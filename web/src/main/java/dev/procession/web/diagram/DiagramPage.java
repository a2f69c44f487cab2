package dev.procession.web.diagram;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.ConformanceCounts;
import dev.procession.ejb.analysis.DiagramFigures;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.user.Role;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.model.Model;
import dev.procession.web.bpmn.BpmnDrawings;
import dev.procession.web.bpmn.Overlay;
import dev.procession.web.bpmn.Sheet;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.map.Bottleneck;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The diagram with its figures. */
@Path("processes/{process}/diagram")
@RolesAllowed(Role.VIEWER)
public class DiagramPage {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject BpmnDrawings drawings;
  @Inject StatusReader statuses;

  /**
   * What the template shows.
   *
   * @param diagram null where the process has none
   * @param figures null while the facts are being loaded
   */
  public record View(
      FilterBar bar,
      Freshness freshness,
      DiagramMode mode,
      @Nullable ShownDiagram diagram,
      List<Sheet> sheets,
      @Nullable Figures figures) {}

  /**
   * What is known of the instances that the filter chooses.
   *
   * @param unknown by name, the activities that the diagram lacks
   * @param undone the tasks that have no step
   */
  public record Figures(
      Overlay overlay,
      @Nullable Bottleneck bottleneck,
      ConformanceCounts counts,
      Map<String, DiagramFigures.Count> unknown,
      List<String> undone,
      DiagramLinks links) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process) {
    return pages.live(() -> read(shown.generation(process)));
  }

  private Html read(Generation generation) {
    Model model = generation.model();
    FilterBar bar = pages.bar(generation, Links.diagram(model.process()));
    DiagramMode mode =
        requireNonNullElse(
            parameters.oneOf(DiagramMode.PARAMETER, DiagramMode.class), DiagramMode.FREQUENCY);
    Freshness freshness = Freshness.of(statuses.read(generation), model.zone());
    if (!model.conformance().isOn()) {
      return new Html("diagram", new View(bar, freshness, mode, null, List.of(), null));
    }
    ShownDiagram diagram = ShownDiagram.of(model, parameters.text(DefinitionEvent.ATTRIBUTE));
    FilteredPages.Filtered<Figures> read =
        pages.read(
            generation, bar, (analysis, counted) -> figures(analysis, counted, diagram, mode));
    return new Html(
        "diagram",
        new View(
            read.bar(),
            freshness,
            mode,
            diagram,
            drawings.of(diagram.diagram().file(), diagram.diagram().process()),
            read.content()));
  }

  private static Figures figures(
      Analysis analysis, FilterBar bar, ShownDiagram diagram, DiagramMode mode) {
    DiagramFigures figures = analysis.diagram(true);
    DiagramLinks links = new DiagramLinks(bar.process(), bar.address());
    FigureNotes notes = new FigureNotes(diagram, figures, mode, links, bar.lacksEnd());
    ConformanceCounts counts = analysis.conformanceCounts();
    return new Figures(
        counts.instances() == 0 ? Overlay.NONE : notes.overlay(),
        notes.bottleneck(),
        counts,
        figures.of(DiagramMark.UNKNOWN),
        counts.instances() == 0 ? List.of() : diagram.notInLog(figures),
        links);
  }
}
