package dev.procession.web.forecast;

import com.google.common.collect.Iterables;
import dev.procession.ejb.analysis.Forecasters;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.Limits;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.forecast.Backtest;
import dev.procession.engine.forecast.Forecast;
import dev.procession.engine.forecast.Forecaster;
import dev.procession.engine.forecast.Forecasting;
import dev.procession.engine.forecast.GivenLogs;
import dev.procession.engine.forecast.Outlook;
import dev.procession.engine.instance.Fault;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The work queue, forecasts of given events, and how well forecasts have done. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class ForecastRoutes {
  private static final int ROWS_AT_ONCE = 10_000;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedFilter filter;
  @Inject Forecasters forecasters;
  @Inject KpiQueries kpis;

  /**
   * When an instance is expected to end, as of its last event. One that has ended has that time.
   * The times are null with too little history.
   *
   * @param basis what that rests on, or why there is none
   */
  public record InstanceForecast(
      String id,
      @Nullable Instant end,
      @Nullable Instant earliest,
      @Nullable Instant latest,
      @Nullable String basis,
      List<Outlook.DeadlineRisk> deadlines) {}

  @GET
  @Path("processes/{process}/queue")
  @OpenApi.Summary("Running instances with their forecasts, by default the highest risk first")
  @OpenApi.Takes({"selection", "sort", "table"})
  @OpenApi.Answers(value = QueueItem.class, paged = true)
  public Response queue(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    Filter chosen = filter.of(model);
    if (kpis.lacksEnd(generation)) {
      throw new Refusal(
          Response.Status.CONFLICT,
          "Nothing marks the end of an instance, so it is not known which still run."
              + " Deploy a model with an end");
    }
    Forecaster forecaster = forecasters.of(generation, Facts.Wait.FOR_ALL);
    QueueOrder order = QueueOrder.of(model, forecaster, parameters.text("sort"));
    Function<Paging, Page<QueueItem>> pages =
        paging -> {
          Page<WorkQueue.Waiting> page =
              filter.read(generation, chosen, analysis -> order.page(analysis, paging));
          Forecasting forecasting = forecaster.begin();
          Instant now = Instant.now();
          return page.map(each -> QueueItem.of(each, forecasting, now));
        };
    return CsvTable.isWanted(parameters)
        ? new CsvTable(
                process + "-queue",
                QueueItem.HEADER,
                Iterables.transform(Page.all(ROWS_AT_ONCE, pages), item -> item.row(model.zone())))
            .answer(parameters)
        : Response.ok(pages.apply(parameters.paging())).build();
  }

  @POST
  @Path("processes/{process}/forecast")
  @OpenApi.Summary("Forecasts for the instances of some events, which it does not store")
  @OpenApi.Body("Events")
  public Map<String, List<InstanceForecast>> forecast(@PathParam("process") String process)
      throws IOException {
    Generation generation = shown.generation(process);
    Forecasting forecasting = forecasters.of(generation, Facts.Wait.FOR_ALL).begin();
    return Bodies.use(
        request,
        Limits.MESSAGE_BYTES,
        "a request",
        body -> {
          GivenLogs logs = new GivenLogs(generation.model(), Instant.now());
          CloudEvents.readAll(body).forEach(logs::add);
          List<InstanceForecast> items = new ArrayList<>();
          logs.each((instance, timeline) -> items.add(forecast(instance, timeline, forecasting)));
          return Map.of("items", items);
        });
  }

  private static InstanceForecast forecast(
      Instance instance, List<LoggedEvent> timeline, Forecasting forecasting) {
    InstanceValues values = instance.values();
    Fault fault = instance.fault();
    Instant ended = values.ended();
    if (fault != null || ended != null) {
      Instant end = fault == null ? ended : null;
      String why =
          fault == null
              ? "It has ended"
              : "The model parks it at " + fault.place() + ": " + fault.reason();
      return new InstanceForecast(instance.id(), end, end, end, why, List.of());
    }
    Situation situation = Situation.of(timeline, values, instance.model());
    Outlook outlook = forecasting.outlook(situation, values.deadlines(), situation.latest());
    Forecast forecast = outlook.forecast();
    return forecast == null
        ? new InstanceForecast(instance.id(), null, null, null, null, outlook.deadlines())
        : new InstanceForecast(
            instance.id(),
            forecast.end(),
            forecast.earliest(),
            forecast.latest(),
            outlook.basis(),
            outlook.deadlines());
  }

  @GET
  @Path("processes/{process}/forecast/backtest")
  @OpenApi.Summary("The error of forecasts on held-back history, beside that of a naive one")
  public Backtest backtest(@PathParam("process") String process) {
    return forecasters.backtest(shown.generation(process), Facts.Wait.FOR_ALL);
  }
}
