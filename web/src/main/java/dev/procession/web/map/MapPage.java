package dev.procession.web.map;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.ProcessMaps;
import dev.procession.ejb.analysis.TimedVariant;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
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
import org.jspecify.annotations.Nullable;

/** The process map and the variants. */
@Path("processes/{process}/map")
@RolesAllowed(Role.VIEWER)
public class MapPage {
  private static final int VARIANTS_PER_PAGE = 8;
  private static final int USUAL_ACTIVITIES = 14;

  /** A map with no more edges than this is first shown whole, and a larger one thinned. */
  private static final int FEW_EDGES = 20;

  private static final int THINNED_PERCENT = 10;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject ProcessMaps maps;
  @Inject FilteredPages pages;
  @Inject KpiQueries kpis;
  @Inject Layouts layouts;
  @Inject StatusReader statuses;

  /** Where the controls stand. The sliders count activities, and paths in percent. */
  public record Controls(boolean byTime, int activities, int mostActivities, int paths) {}

  /** What the template shows. */
  public record MapView(
      FilterBar bar, Freshness freshness, Controls controls, @Nullable Figures figures) {}

  /** The map and the variants of the instances that the filter chooses. */
  public record Figures(
      Drawing drawing,
      ProcessMap map,
      Page<TimedVariant> variants,
      boolean first,
      MapLinks links) {}

  private record Read(ProcessMap map, Page<TimedVariant> variants) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    View view = maps.suited(generation.id());
    Paging paging = new Paging(VARIANTS_PER_PAGE, parameters.text("cursor"));
    FilteredPages.Filtered<Read> filtered =
        pages.read(
            generation,
            pages.bar(generation.model(), Links.map(process)),
            (analysis, bar) -> new Read(analysis.map(view), analysis.variants(view, paging)));
    Read read = filtered.content();
    Controls controls = controls(read == null ? maps.map(generation.id(), view) : read.map());
    Figures figures = null;
    if (read != null) {
      MapLinks links = new MapLinks(filtered.bar(), view);
      MapExcerpt excerpt =
          MapExcerpt.of(
              read.map(),
              controls.activities(),
              controls.paths(),
              kpis.summary(generation).anyEnded());
      figures =
          new Figures(
              Drawing.of(excerpt, controls.byTime(), layouts, links),
              read.map(),
              read.variants(),
              paging.cursor() == null,
              links);
    }
    return new Html(
        "map",
        new MapView(
            filtered.bar(),
            Freshness.of(statuses.read(), generation.model().zone()),
            controls,
            figures));
  }

  private Controls controls(ProcessMap map) {
    int most = Ints.constrainToRange(map.nodes().size(), 1, MapExcerpt.MOST_ACTIVITIES);
    int usualPaths = map.edges().size() <= FEW_EDGES ? 100 : THINNED_PERCENT;
    return new Controls(
        "time".equals(parameters.oneOf("by", List.of("frequency", "time"))),
        Ints.constrainToRange(number("activities", USUAL_ACTIVITIES), 1, most),
        most,
        Ints.constrainToRange(number("paths", usualPaths), 0, 100));
  }

  private int number(String name, int usual) {
    return requireNonNullElse(Ints.tryParse(Strings.nullToEmpty(parameters.text(name))), usual);
  }
}
