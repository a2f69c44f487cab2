package dev.procession.web.kpi;

import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.ProcessMaps;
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
import dev.procession.engine.model.Model;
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
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process's dashboard, and the page of one KPI. */
@Path("processes/{process}")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class KpiPages {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries queries;
  @Inject Processes processes;
  @Inject ProcessMaps maps;
  @Inject Alerts alerts;
  @Inject StatusReader statuses;

  /**
   * What the dashboard shows.
   *
   * @param building the model version that is being computed
   * @param activities only for a process whose model file has no KPIs
   */
  public record DashboardView(
      Model model,
      PeriodPicker picker,
      Freshness freshness,
      Figures figures,
      long openAlerts,
      @Nullable StoredGeneration building,
      @Nullable ActivityBars activities) {}

  /** The figures that are read from one snapshot, so that they agree with each other. */
  public record Figures(Summary summary, List<Tiles.Tile> tiles) {
    /** The KPIs that miss their goal, worst first. */
    public List<Headline> needingAttention() {
      return tiles.stream()
          .map(Tiles.Tile::headline)
          .filter(Headline::needsAttention)
          .sorted(Comparator.comparing(Headline::status).reversed())
          .toList();
    }
  }

  @GET
  public Html dashboard(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    PeriodPicker picker = PeriodPicker.of(Links.dashboard(process), parameters, model.zone());
    return new Html(
        "dashboard",
        new DashboardView(
            model,
            picker,
            Freshness.of(statuses.read(), model.zone()),
            figures(generation, picker.choice()),
            alerts.countOpen(generation.processId()),
            processes.building(process).orElse(null),
            model.standardKpis().isEmpty()
                ? null
                : ActivityBars.of(process, maps.suited(generation.id()))));
  }

  private Figures figures(Generation generation, PeriodChoice period) {
    Model model = generation.model();
    return queries.atOneMoment(
        generation,
        (summary, reader) -> {
          Tiles tiles = new Tiles(model, reader, Instant.now());
          Kpi unsuited = summary.anyEnded() ? StandardKpis.IN_PROGRESS : StandardKpis.BACKLOG;
          return new Figures(
              summary,
              Stream.concat(model.standardKpis().stream(), model.kpis().stream())
                  .filter(kpi -> !kpi.equals(unsuited))
                  .map(kpi -> tiles.small(period.apply(kpi)))
                  .toList());
        });
  }

  /** What a KPI's own page shows: its trend against its goal, and all its breakdowns. */
  public record KpiView(PeriodPicker picker, Freshness freshness, Tiles.Tile tile) {}

  @GET
  @Path("kpis/{kpi}")
  public Html kpi(@PathParam("process") String process, @PathParam("kpi") String name) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    PeriodPicker picker = PeriodPicker.of(Links.kpi(process, name), parameters, model.zone());
    Kpi kpi = picker.choice().apply(ShownGenerations.kpi(model, name));
    CalendarUnit step = parameters.oneOf("step", CalendarUnit.class);
    return new Html(
        "kpi",
        new KpiView(
            picker,
            Freshness.of(statuses.read(), model.zone()),
            queries.atOneMoment(
                generation,
                (summary, reader) -> new Tiles(model, reader, Instant.now()).large(kpi, step))));
  }
}
