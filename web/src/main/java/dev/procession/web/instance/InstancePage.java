package dev.procession.web.instance;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.InstanceLinks;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.Outlooks;
import dev.procession.ejb.analysis.Timelines;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.alert.Alerts;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.operations.repair.Repairs;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.rule.Link;
import dev.procession.engine.wording.Wording;
import dev.procession.web.bpmn.BpmnDrawings;
import dev.procession.web.diagram.InstanceDiagram;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One instance. */
@Path("processes/{process}/instances/{id}")
@RolesAllowed(Role.VIEWER)
public class InstancePage {
  private static final int EVENTS_PER_PAGE = 200;
  private static final int MOST_ALERTS = 20;
  private static final int MOST_LINKED = 12;
  private static final String NOT_PARKED = "not-parked";

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;
  @Inject Timelines timelines;
  @Inject InstanceLinks links;
  @Inject Alerts alerts;
  @Inject StatusReader statuses;
  @Inject Repairs repairs;
  @Inject KpiQueries kpis;
  @Inject BpmnDrawings drawings;

  /**
   * What the template shows.
   *
   * @param failedEvent the event that parked it, as JSON
   * @param erasable false where all its events belong to other instances
   * @param version the version that a repair from this page sends as {@code If-Match}
   */
  public record View(
      ValueWording values,
      InstanceDetails details,
      List<Linked> linked,
      List<Linked> linkedFrom,
      Page<TimelineEntry> timeline,
      boolean first,
      List<Alerts.Alert> alerts,
      @Nullable String failedEvent,
      String version,
      boolean lacksEnd,
      boolean erasable,
      @Nullable InstanceDiagram diagram,
      Freshness freshness) {}

  /**
   * The first of some instances of a process that this one is linked with.
   *
   * @param more words for the rest, or empty
   */
  public record Linked(String label, String process, List<String> shown, String more) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(@PathParam("process") String process, @PathParam("id") String id) {
    Generation generation = shown.generation(process);
    // The version is read first, so that it is never newer than what the page shows.
    String version = repairs.version(generation, id).orElse(NOT_PARKED);
    InstanceDetails details = instances.details(generation, id, Outlooks.OF_PAGE);
    User user = Caller.of(request);
    List<LoggedEvent> events = timelines.of(generation, id, user::sees);
    JsonNode fault = details.instance().fault();
    // The list is a lazy view, so only the entries of one page are made.
    List<TimelineEntry> entries =
        Lists.transform(
            IntStream.range(0, events.size()).boxed().toList(),
            at ->
                TimelineEntry.of(
                    events.get(at), at == 0 ? null : events.get(at - 1).event(), fault));
    Paging paging = new Paging(EVENTS_PER_PAGE, parameters.text("cursor"));
    boolean lacksEnd = kpis.lacksEnd(generation);
    Alerts.Filter own = new Alerts.Filter(user, process, id, null);
    return new Html(
        "instance",
        new View(
            new ValueWording(generation.model()),
            details,
            generation.model().links().all().stream().map(link -> linked(link, details)).toList(),
            links.to(process, id, user::sees, MOST_LINKED + 1).stream()
                .map(InstancePage::linkedFrom)
                .toList(),
            paging.slice(entries),
            paging.cursor() == null,
            alerts.list(own, new Paging(MOST_ALERTS, null)).items(),
            events.stream()
                .filter(event -> TimelineEntry.isAt(fault, event))
                .map(event -> CloudEvents.write(event.event()))
                .findFirst()
                .orElse(null),
            version,
            lacksEnd,
            events.isEmpty() || !events.stream().allMatch(LoggedEvent::isLinked),
            InstanceDiagram.of(
                generation.model(),
                InstanceConformance.path(generation.model(), details.instance(), events),
                lacksEnd,
                drawings),
            Freshness.of(statuses.read(generation), generation.model().zone())));
  }

  private static Linked linked(Link link, InstanceDetails details) {
    List<String> ids = details.links().getOrDefault(link.name(), List.of());
    int rest = ids.size() - MOST_LINKED;
    return new Linked(
        Wording.label(link.name()),
        link.process(),
        ids.stream().limit(MOST_LINKED).toList(),
        rest > 0 ? "and " + Wording.number(rest) + " more" : "");
  }

  private static Linked linkedFrom(InstanceLinks.LinkedFrom from) {
    List<String> ids = from.instances();
    return new Linked(
        from.model().title(),
        from.model().process(),
        ids.stream().limit(MOST_LINKED).toList(),
        ids.size() > MOST_LINKED ? "and more" : "");
  }
}
