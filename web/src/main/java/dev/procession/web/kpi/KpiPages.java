package dev.procession.web.kpi;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.ProcessMaps;
import dev.procession.ejb.analysis.StatusCounts;
import dev.procession.ejb.analysis.Summary;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.catalog.StoredGeneration;
import dev.procession.ejb.delivery.alert.Alerts;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.forecast.AgeBars;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.map.MapLinks;
import dev.procession.web.page.Bars;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A process's dashboard, and the page of one KPI. */
@Path("processes/{process}")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class KpiPages {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries queries;
  @Inject FilteredPages pages;
  @Inject Processes processes;
  @Inject ProcessMaps maps;
  @Inject Alerts alerts;
  @Inject StatusReader statuses;

  /**
   * What the dashboard shows.
   *
   * @param figures null while the facts that its filter needs are being loaded
   * @param building the model version that is being computed
   */
  public record DashboardView(
      FilterBar bar,
      Freshness freshness,
      @Nullable Figures figures,
      long openAlerts,
      @Nullable StoredGeneration building,
      long instances) {}

  /**
   * The figures that are read at one moment, so that they agree with each other.
   *
   * @param byAge of the running instances; null without any, or while the facts are being loaded
   * @param activities only for a process whose model file has no KPIs
   */
  public record Figures(
      Summary summary,
      List<Tiles.Tile> tiles,
      @Nullable ActivityBars activities,
      @Nullable Bars byAge) {
    /** The KPIs that miss their goal, worst first. */
    public List<Headline> needingAttention() {
      return tiles.stream()
          .map(Tiles.Tile::headline)
          .filter(Headline::needsAttention)
          .sorted(Comparator.comparing(Headline::status).reversed())
          .toList();
    }
  }

  /** What a KPI's own page shows: its trend against its goal, and all its breakdowns. */
  public record KpiView(FilterBar bar, Kpi kpi, Freshness freshness, Tiles.@Nullable Tile tile) {}

  /** Reads a page's figures. There is no analysis where they come from cells alone. */
  private interface PageReading<T> {
    T read(Supplier<Summary> summary, Tiles tiles, FilterBar bar, @Nullable Analysis analysis);
  }

  @GET
  public Html dashboard(@PathParam("process") String process) {
    return pages.live(() -> readDashboard(process));
  }

  /**
   * Of the two standard charts of open work it has the one that suits, unless the other has a goal.
   */
  public static List<Kpi> onDashboard(Model model, StatusCounts whole) {
    Kpi unsuited = whole.anyEnded() ? StandardKpis.IN_PROGRESS : StandardKpis.BACKLOG;
    return model.allKpis().stream()
        .filter(kpi -> !model.hides(kpi))
        .filter(kpi -> kpi.goal().isSet() || !kpi.name().equals(unsuited.name()))
        .toList();
  }

  private Html readDashboard(String process) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    StatusCounts whole = queries.statuses(generation);
    List<Kpi> kpis = onDashboard(model, whole);
    boolean hasBacklog = whole.running() > 0 && !queries.lacksEnd(generation);
    FilteredPages.Filtered<Figures> read =
        read(
            generation,
            Links.dashboard(process),
            kpis,
            hasBacklog,
            (summary, tiles, bar, analysis) ->
                new Figures(
                    summary.get(),
                    kpis.stream()
                        .filter(kpi -> analysis != null || kpi.hasCells())
                        .map(kpi -> tiles.small(bar.inPeriod(kpi)))
                        .toList(),
                    model.standardKpis().isEmpty() ? null : activities(generation, bar, analysis),
                    hasBacklog && analysis != null ? AgeBars.of(analysis, bar) : null));
    return new Html(
        "dashboard",
        new DashboardView(
            read.bar(),
            Freshness.of(statuses.read(generation), model.zone()),
            read.content(),
            alerts.countOpen(generation.processId()),
            processes.building(process).orElse(null),
            whole.instances()));
  }

  private ActivityBars activities(
      Generation generation, FilterBar bar, @Nullable Analysis analysis) {
    View view = maps.suited(generation.id());
    ProcessMap map =
        analysis == null || bar.filter().isEmpty()
            ? maps.map(generation.id(), view)
            : analysis.mapWithoutMedians(view);
    return ActivityBars.of(new MapLinks(bar, view), map);
  }

  @GET
  @Path("kpis/{kpi}")
  public Html kpi(@PathParam("process") String process, @PathParam("kpi") String name) {
    return pages.live(() -> readKpi(process, name));
  }

  private Html readKpi(String process, String name) {
    Generation generation = shown.generation(process);
    Kpi kpi = ShownGenerations.kpi(generation.model(), name);
    CalendarUnit step = parameters.oneOf("step", CalendarUnit.class);
    FilteredPages.Filtered<Optional<Tiles.Tile>> read =
        read(
            generation,
            Links.kpi(process, name),
            List.of(kpi),
            false,
            (summary, tiles, bar, analysis) ->
                analysis == null && !kpi.hasCells()
                    ? Optional.empty()
                    : Optional.of(tiles.large(bar.inPeriod(kpi), step)));
    Optional<Tiles.Tile> tile = requireNonNullElse(read.content(), Optional.empty());
    return new Html(
        "kpi",
        new KpiView(
            read.bar(),
            kpi,
            Freshness.of(statuses.read(generation), generation.model().zone()),
            tile.orElse(null)));
  }

  /** Without a filter, cells give all but the breakdowns, also while the facts are being loaded. */
  private <T> FilteredPages.Filtered<T> read(
      Generation generation,
      String page,
      List<Kpi> kpis,
      boolean showsAges,
      PageReading<T> reading) {
    Model model = generation.model();
    FilterBar asked = pages.bar(generation, page);
    boolean needsFacts =
        showsAges
            || !asked.filter().isEmpty()
            || kpis.stream()
                .anyMatch(kpi -> !kpi.hasCells() || !kpi.definition().dimensions().isEmpty());
    if (needsFacts) {
      FilteredPages.Filtered<T> read =
          pages.read(
              generation,
              asked,
              (analysis, bar) -> {
                analysis.kpis().expect(kpis);
                return queries.read(
                    generation,
                    analysis,
                    (summary, reader) ->
                        reading.read(
                            summary,
                            new Tiles(model, reader, analysis.kpis(), bar.links()),
                            bar,
                            analysis));
              });
      if (read.content() != null || !asked.filter().isEmpty()) {
        return read;
      }
    }
    return queries.fromCells(
        generation,
        (summary, reader) -> {
          Summary whole = summary.get();
          FilterBar bar =
              asked.counted(
                  new FilterBar.Counts(whole.instances(), whole.instances(), !needsFacts));
          return new FilteredPages.Filtered<>(
              bar,
              reading.read(
                  () -> whole, new Tiles(model, reader, Breakdowns.NONE, bar.links()), bar, null));
        });
  }
}
