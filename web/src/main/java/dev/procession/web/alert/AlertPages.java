package dev.procession.web.alert;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.delivery.alert.Alerts;
import dev.procession.ejb.delivery.alert.Subscriptions;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.engine.model.Model;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inbox, and the subscriptions to it. */
@Path("alerts")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class AlertPages {
  private static final int PAGE_SIZE = 50;
  private static final String ACKNOWLEDGE = "/api/alerts/acknowledge";

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Alerts alerts;
  @Inject Subscriptions subscriptions;
  @Inject MailSettings mail;
  @Inject Processes processes;
  @Inject ShownGenerations shown;
  @Inject StatusReader statuses;

  /**
   * What the inbox shows.
   *
   * @param status the status of the listed alerts, or {@code all}
   * @param models of the processes that the alerts belong to
   * @param latestId no alert had a higher ID when the page was read
   */
  public record Inbox(
      String address,
      @Nullable String process,
      String status,
      List<String> processes,
      Page<Alerts.Alert> alerts,
      boolean first,
      Map<String, Model> models,
      long latestId,
      Freshness freshness) {
    /** The route that acknowledges the alerts of this page. */
    public String acknowledgeShown() {
      String route = ACKNOWLEDGE;
      for (Alerts.Alert alert : alerts.items()) {
        route = Links.plus(route, "id", Long.toString(alert.id()));
      }
      return route;
    }

    /** The route that acknowledges the alerts of all pages, and none that is raised later. */
    public String acknowledgeEveryPage() {
      return Links.with(Links.with(ACKNOWLEDGE, "process", process), "upTo", latestId);
    }
  }

  /** What the page of subscriptions shows. */
  public record SubscriptionsView(
      List<Subscriptions.Subscription> subscriptions,
      List<String> processes,
      MailSettings.@Nullable Stored mail,
      String site,
      Freshness freshness) {}

  @GET
  public Html inbox() {
    User user = Caller.of(request);
    String process = parameters.text("process");
    String status =
        "all".equals(parameters.text("status"))
            ? null
            : requireNonNullElse(parameters.oneOf("status", Alerts.STATUSES), "open");
    Paging paging = new Paging(PAGE_SIZE, parameters.text("cursor"));
    long latestId = alerts.latestId();
    Page<Alerts.Alert> found = alerts.list(new Alerts.Filter(user, process, null, status), paging);
    Map<String, Model> models = new HashMap<>();
    found
        .items()
        .forEach(
            alert ->
                models.computeIfAbsent(alert.process(), name -> shown.evenIfFaulty(name).model()));
    return new Html(
        "alerts",
        new Inbox(
            Links.withQueryOf("/alerts", parameters),
            process,
            requireNonNullElse(status, "all"),
            processes.allNames(user),
            found,
            paging.cursor() == null,
            models,
            latestId,
            Freshness.of(statuses.read().seenBy(Caller.of(request)))));
  }

  @GET
  @Path("subscriptions")
  public Html subscriptions(@Context UriInfo address) {
    User user = Caller.of(request);
    return new Html(
        "subscriptions",
        new SubscriptionsView(
            subscriptions.list(user),
            processes.allNames(user),
            mail.find().orElse(null),
            address.getBaseUri().toString(),
            Freshness.of(statuses.read().seenBy(Caller.of(request)))));
  }
}
