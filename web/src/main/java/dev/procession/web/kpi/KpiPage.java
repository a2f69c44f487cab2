package dev.procession.web.kpi;

import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Kpi;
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

/** One KPI: its trend against its goal, and all its breakdowns. */
@Path("processes/{process}/kpis/{kpi}")
@RolesAllowed(Role.VIEWER)
public class KpiPage {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries queries;
  @Inject StatusReader statuses;

  /** What the template shows. */
  public record View(PeriodPicker picker, Freshness freshness, Tiles.Tile tile) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process, @PathParam("kpi") String name) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    PeriodPicker picker = PeriodPicker.of(Links.kpi(process, name), parameters, model.zone());
    Kpi kpi = picker.choice().apply(ShownGenerations.kpi(model, name));
    CalendarUnit step = parameters.oneOf("step", CalendarUnit.class);
    return new Html(
        "kpi",
        new View(
            picker,
            Freshness.of(statuses.read(), model.zone()),
            queries.atOneMoment(
                generation,
                (summary, reader) -> new Tiles(model, reader, Instant.now()).large(kpi, step))));
  }
}
