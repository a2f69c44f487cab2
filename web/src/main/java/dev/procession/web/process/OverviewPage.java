package dev.procession.web.process;

import static java.util.Comparator.comparing;

import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.Summary;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.delivery.alert.Alerts;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.kpi.Headline;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** The first page: every process, and how it stands against its targets. */
@Path("/")
@RolesAllowed(Role.VIEWER)
public class OverviewPage {
  private static final int PAGE_SIZE = 24;
  private static final Period LAST_DAY = Period.parse("last 24 hours");

  private static final Facts.Wait WAIT = new Facts.Wait(Duration.ofMillis(200), true);

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Processes processes;
  @Inject ShownGenerations shown;
  @Inject KpiQueries kpis;
  @Inject Alerts alerts;
  @Inject StatusReader statuses;

  /**
   * What the template shows.
   *
   * @param cards within a page, those that need attention come first
   * @param server this server's address, as the browser knows it
   */
  public record View(Page<Card> cards, boolean first, Freshness freshness, String server) {}

  /**
   * One process.
   *
   * @param withGoals its KPIs that have a goal, worst first
   * @param started how many instances have started in the {@code lastDay}
   */
  public record Card(
      Model model,
      Summary summary,
      boolean lacksEnd,
      List<Headline> withGoals,
      long openAlerts,
      long started,
      Interval lastDay) {
    /** The style class of its worst KPI, or empty if none needs attention. */
    public String tone() {
      return withGoals.stream()
          .filter(Headline::needsAttention)
          .map(Headline::tone)
          .findFirst()
          .orElse("");
    }

    public String startedLink() {
      String since =
          Links.with(Links.instances(model.process()), "where", "started>=" + lastDay.from());
      return Links.plus(since, "where", "started<" + lastDay.to());
    }
  }

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@Context UriInfo address) {
    Paging paging = new Paging(PAGE_SIZE, parameters.text("cursor"));
    Page<Card> cards = processes.names(Caller.of(request), paging).map(this::card);
    List<Card> sorted =
        cards.items().stream()
            .sorted(comparing(card -> List.of("bad", "warning", "").indexOf(card.tone())))
            .toList();
    return new Html(
        "overview",
        new View(
            new Page<>(sorted, cards.next()),
            paging.cursor() == null,
            Freshness.of(statuses.read().seenBy(Caller.of(request))),
            address.getBaseUri().toString()));
  }

  private Card card(String process) {
    Generation generation = shown.evenIfFaulty(process);
    Model model = generation.model();
    Instant now = Instant.now();
    Interval lastDay = LAST_DAY.interval(now, model.zone());
    long openAlerts = alerts.countOpen(generation.processId());
    List<Kpi> judged =
        model.allKpis().stream().filter(kpi -> kpi.goal().isSet() && !model.hides(kpi)).toList();
    List<Headline> headlines = headlines(generation, judged);
    boolean lacksEnd = kpis.lacksEnd(generation);
    return kpis.fromCells(
        generation,
        (summary, reader) ->
            new Card(
                model,
                summary.get(),
                lacksEnd,
                headlines,
                openAlerts,
                reader.count(AggregateChanges.SPAN, lastDay),
                lastDay));
  }

  /** A KPI that needs the facts is left out while they are being loaded. */
  private List<Headline> headlines(Generation generation, List<Kpi> judged) {
    try {
      return kpis.read(
          generation,
          judged,
          WAIT,
          reader ->
              judged.stream()
                  .map(
                      kpi ->
                          new Headline(
                              generation.model(),
                              KpiStanding.asOnTile(reader, kpi),
                              FilterLinks.NONE))
                  .sorted(
                      comparing(Headline::status, Comparator.nullsLast(Comparator.reverseOrder())))
                  .toList());
    } catch (FactsLoadingException e) {
      return headlines(generation, judged.stream().filter(Kpi::hasCells).toList());
    }
  }
}
