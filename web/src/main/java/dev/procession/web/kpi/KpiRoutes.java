package dev.procession.web.kpi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Reading;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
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
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A process's KPIs. */
@Path("api/processes/{process}/kpis")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class KpiRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries queries;

  /**
   * A KPI over the period between {@code from} and {@code to}, each null where it has no bound.
   *
   * @param approximate whether any of its figures is known only within 1%
   * @param outside the far-off times that the series leaves out
   */
  public record Answer(
      String name,
      String title,
      @Nullable BigDecimal value,
      boolean approximate,
      @Nullable String unit,
      @Nullable BigDecimal target,
      Goal.@Nullable Status status,
      @Nullable Instant from,
      @Nullable Instant to,
      List<String> dimensions,
      @JsonInclude(Include.NON_NULL) @Nullable Map<String, @Nullable BigDecimal> groups,
      @JsonInclude(Include.NON_NULL) @Nullable List<Point> series,
      @JsonInclude(Include.NON_EMPTY) List<Outside> outside) {}

  /** The value in the step that begins at a time. */
  public record Point(Instant start, @Nullable BigDecimal value) {}

  /** The value between two times. */
  public record Outside(Instant from, Instant to, @Nullable BigDecimal value) {
    Outside(Reading.Outlier outlier) {
      this(outlier.interval().from(), outlier.interval().to(), outlier.estimate().value());
    }
  }

  @GET
  @OpenApi.Summary("All its KPIs")
  @OpenApi.Takes({"periodChoice", "step"})
  public Page<Answer> list(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Paging paging = parameters.paging();
    return paging.slice(generation.model().kpis()).map(kpi -> read(generation, kpi, null));
  }

  @GET
  @Path("{kpi}")
  @OpenApi.Summary("One KPI")
  @OpenApi.Takes({"periodChoice", "step", "by"})
  public Answer get(@PathParam("process") String process, @PathParam("kpi") String name) {
    Generation generation = shown.generation(process);
    return read(generation, ShownGenerations.kpi(generation.model(), name), parameters.text("by"));
  }

  private Answer read(Generation generation, Kpi kpi, @Nullable String by) {
    ZoneId zone = generation.model().zone();
    Interval interval;
    Reading reading;
    try {
      interval = PeriodChoice.of(parameters, zone).periodOf(kpi).interval(Instant.now(), zone);
      reading =
          queries.read(generation, kpi, interval, by, parameters.oneOf("step", CalendarUnit.class));
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest(String.valueOf(e.getMessage()));
    }
    List<Reading.Point> series = reading.series();
    return new Answer(
        kpi.name(),
        kpi.title(),
        reading.value(),
        reading.anyApproximate(),
        kpi.isDuration() ? "s" : kpi.unit(),
        kpi.goal().target(),
        kpi.goal().status(reading.value()),
        interval.isOpenAtStart() ? null : interval.from(),
        interval.isOpenAtEnd() ? null : interval.to(),
        kpi.definition().dimensions(),
        reading.groups(),
        series == null
            ? null
            : series.stream().map(point -> new Point(point.start(), point.value())).toList(),
        reading.outside().stream().map(Outside::new).toList());
  }
}
