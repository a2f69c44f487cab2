package dev.procession.web.forecast;

import dev.procession.ejb.analysis.Forecasters;
import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.InvalidCursorException;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.forecast.Backtest;
import dev.procession.engine.forecast.Forecaster;
import dev.procession.engine.forecast.Forecasting;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Bars;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The work queue. Like the list of instances it is not live, since rows would move under the
 * reader's hand.
 */
@Path("processes/{process}/queue")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class QueuePage {
  private static final int PAGE_SIZE = 50;
  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofSeconds(8), true);

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject Forecasters forecasters;

  /**
   * What the template shows.
   *
   * @param queue null while the facts are being loaded, or the forecasts learned
   * @param problem why the order that was asked for is not applied
   */
  public record View(
      FilterBar bar, @Nullable Listing queue, boolean first, @Nullable String problem) {}

  /** A page of the queue, with counts of all of it. */
  public record Listing(
      Page<QueueItem> items,
      QueueOrder order,
      Forecaster forecaster,
      long running,
      WorkQueue.Deadlines deadlines,
      Bars byAge) {}

  /**
   * What the part on the forecasts' quality shows.
   *
   * @param backtest null while other learning is under way
   */
  public record Quality(String process, @Nullable Backtest backtest) {}

  @GET
  public Response show(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    FilterBar bar = pages.bar(generation, Links.queue(process));
    Paging paging = new Paging(PAGE_SIZE, parameters.text("cursor"));
    try {
      return Response.ok(
              new Html("queue/page", read(generation, bar, paging, parameters.text("sort"), null)))
          .build();
    } catch (Mismatch e) {
      return Response.ok(
              new Html(
                  "queue/page",
                  read(generation, bar, new Paging(PAGE_SIZE, null), null, e.reason())))
          .build();
    } catch (InvalidCursorException e) {
      return Html.seeOther(bar.address());
    }
  }

  private View read(
      Generation generation,
      FilterBar bar,
      Paging paging,
      @Nullable String sort,
      @Nullable String problem) {
    boolean first = paging.cursor() == null;
    if (bar.lacksEnd()) {
      return new View(
          pages.read(generation, bar, (analysis, checked) -> true).bar(), null, first, null);
    }
    Forecaster forecaster;
    try {
      forecaster = forecasters.of(generation, WAIT);
    } catch (FactsLoadingException e) {
      return new View(bar, null, first, problem);
    }
    QueueOrder order = QueueOrder.of(generation.model(), forecaster, sort);
    FilteredPages.Filtered<Listing> read =
        pages.read(
            generation,
            bar,
            (analysis, checked) -> {
              WorkQueue.Deadlines deadlines = analysis.queue().deadlines();
              Forecasting forecasting = forecaster.begin();
              Instant now = analysis.selection().now();
              return new Listing(
                  order.page(analysis, paging).map(each -> QueueItem.of(each, forecasting, now)),
                  order,
                  forecaster,
                  analysis.running().count(),
                  deadlines,
                  AgeBars.of(analysis, checked));
            });
    return new View(read.bar(), read.content(), first, problem);
  }

  /** The page fetches this once it is shown, since a backtest takes some seconds. */
  @GET
  @Path("quality")
  public Html quality(@PathParam("process") String process) {
    try {
      return new Html(
          "queue/quality",
          new Quality(process, forecasters.backtest(shown.generation(process), WAIT)));
    } catch (FactsLoadingException e) {
      return new Html("queue/quality", new Quality(process, null));
    }
  }
}
