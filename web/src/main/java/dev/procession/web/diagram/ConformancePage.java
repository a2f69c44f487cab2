package dev.procession.web.diagram;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.ConformanceCounts;
import dev.procession.ejb.analysis.ConformanceSummary;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.AdHocKpis;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.kpi.Tiles;
import dev.procession.web.kpi.Trend;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The share of instances that keep to the diagram, its trend, and how the others deviate. */
@Path("processes/{process}/conformance")
@RolesAllowed(Role.VIEWER)
public class ConformancePage {
  private static final int ITEMS_PER_PAGE = 25;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject StatusReader statuses;

  /** What deviations are ranked by. */
  public enum Rank {
    INSTANCES,
    TIME
  }

  /**
   * What the template shows.
   *
   * @param diagram null where the process has none
   * @param figures null while the facts are being loaded
   */
  public record View(
      FilterBar bar,
      Freshness freshness,
      Rank rank,
      boolean first,
      @Nullable ShownDiagram diagram,
      @Nullable Figures figures) {}

  /** What is known of the instances that the filter chooses. */
  public record Figures(
      ConformanceCounts counts,
      @Nullable Trend trend,
      Page<ConformanceSummary.Item> items,
      DiagramLinks links) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process) {
    return pages.live(() -> read(shown.generation(process)));
  }

  private Html read(Generation generation) {
    Model model = generation.model();
    FilterBar bar = pages.bar(generation, Links.conformance(model.process()));
    Rank rank = requireNonNullElse(parameters.oneOf("rank", Rank.class), Rank.INSTANCES);
    Paging paging = new Paging(ITEMS_PER_PAGE, parameters.text("cursor"));
    Freshness freshness = Freshness.of(statuses.read(generation), model.zone());
    if (!model.conformance().isOn()) {
      return new Html("conformance", new View(bar, freshness, rank, true, null, null));
    }
    FilteredPages.Filtered<Figures> read =
        pages.read(
            generation, bar, (analysis, counted) -> figures(analysis, counted, rank, paging));
    ShownDiagram diagram = ShownDiagram.of(model, parameters.text(DefinitionEvent.ATTRIBUTE));
    return new Html(
        "conformance",
        new View(read.bar(), freshness, rank, paging.cursor() == null, diagram, read.content()));
  }

  private static Figures figures(Analysis analysis, FilterBar bar, Rank rank, Paging paging) {
    ConformanceSummary summary = analysis.conformance();
    List<ConformanceSummary.Item> items = new ArrayList<>(summary.items());
    if (rank == Rank.TIME) {
      items.sort(
          Comparator.comparing(
              ConformanceSummary.Item::cost, Comparator.nullsLast(Comparator.reverseOrder())));
    }
    return new Figures(
        summary.counts(),
        trend(analysis, bar),
        paging.slice(items),
        new DiagramLinks(bar.process(), bar.address()));
  }

  private static @Nullable Trend trend(Analysis analysis, FilterBar bar) {
    Model model = bar.model();
    String conforms = Vocabulary.CONFORMS.name();
    if (model.declares(conforms)) {
      return null;
    }
    KpiReader reader = new KpiReader(analysis.kpis(), model.zone(), analysis.selection().now());
    Kpi share = bar.inPeriod(AdHocKpis.explored(model.vocabulary(), "yes", conforms));
    return new Tiles(model, reader, Breakdowns.NONE, bar.links()).large(share, null).trend();
  }
}
