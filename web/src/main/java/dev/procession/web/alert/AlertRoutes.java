package dev.procession.web.alert;

import com.google.common.primitives.Longs;
import dev.procession.ejb.delivery.alert.Alerts;
import dev.procession.ejb.delivery.alert.Alerts.Alert;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The alerts that triggers and KPIs have raised. */
@Path("api/alerts")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.EDITOR)
public class AlertRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Alerts alerts;

  @GET
  @RolesAllowed(Role.VIEWER)
  @OpenApi.Summary("Alerts, latest first")
  @OpenApi.Takes({"ofProcess", "ofInstance", "alertStatus"})
  public Page<Alert> list() {
    return alerts.list(filter(), parameters.paging());
  }

  @POST
  @Path("acknowledge")
  @OpenApi.Summary("Acknowledges all open alerts, or those of a process or an instance")
  @OpenApi.Takes({"alertIds", "upTo", "ofProcess", "ofInstance"})
  public Map<String, Integer> acknowledgeAll() {
    long upTo = ids("upTo").stream().reduce(Long.MAX_VALUE, Math::min);
    return Map.of("acknowledged", alerts.acknowledge(filter(), ids("id"), upTo));
  }

  @POST
  @Path("{id}/acknowledge")
  @OpenApi.Summary("Acknowledges one")
  public Alert acknowledge(@PathParam("id") long id) {
    Caller.checkSees(request, find(id).process());
    alerts.acknowledge(id, request.getRemoteUser());
    return find(id);
  }

  private Alert find(long id) {
    return alerts.find(id).orElseThrow(() -> Refusal.notFound("There is no alert " + id));
  }

  /** An empty value is refused too, since ignoring it would acknowledge more alerts. */
  private List<Long> ids(String name) {
    List<Long> ids = new ArrayList<>();
    for (String text : parameters.all(name)) {
      Long id = Longs.tryParse(text);
      if (id == null) {
        throw Refusal.badRequest(
            "Expected '%s' to be the ID of an alert, but found '%s'".formatted(name, text));
      }
      ids.add(id);
    }
    return ids;
  }

  private Alerts.Filter filter() {
    return new Alerts.Filter(
        Caller.of(request),
        parameters.text("process"),
        parameters.exact("instance"),
        parameters.oneOf("status", Alerts.STATUSES));
  }
}
