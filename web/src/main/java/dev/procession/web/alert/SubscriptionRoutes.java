package dev.procession.web.alert;

import dev.procession.ejb.delivery.alert.Subscriptions;
import dev.procession.ejb.delivery.alert.Subscriptions.Subscription;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;

/** Subscriptions to alerts: the caller's own or, for an admin, all. */
@Path("api/subscriptions")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class SubscriptionRoutes {
  private static final int DEFAULT_INTERVAL_SECONDS = 60;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Subscriptions subscriptions;

  @GET
  @OpenApi.Summary("The caller's subscriptions or, for an admin, all")
  public Page<Subscription> list() {
    return parameters.paging().slice(subscriptions.list(Caller.of(request)));
  }

  @POST
  @OpenApi.Summary("Subscribes a mail address or, for an admin, a webhook")
  @OpenApi.Body("NewSubscription")
  public Subscription add() throws IOException {
    User user = Caller.of(request);
    JsonFields fields = JsonFields.of(request).withKeys("mail", "webhook", "process", "every");
    String process = fields.text("process");
    Caller.checkSees(request, process);
    int every = fields.number("every", DEFAULT_INTERVAL_SECONDS);
    String webhook = fields.text("webhook");
    if (webhook == null) {
      return find(user, subscriptions.addMail(user, process, fields.required("mail"), every));
    }
    if (!user.is(Role.ADMIN)) {
      throw Refusal.forbidden("Only an admin sets the address of a webhook");
    }
    if (fields.text("mail") != null) {
      throw Refusal.badRequest("Expected either 'mail' or 'webhook', but found both");
    }
    return find(user, subscriptions.addWebhook(user, process, webhook, every));
  }

  @POST
  @Path("{id}/retry")
  @OpenApi.Summary("Tries its deliveries at once, also those given up on")
  public Subscription retry(@PathParam("id") long id) {
    subscriptions.retry(find(Caller.of(request), id).id());
    return find(Caller.of(request), id);
  }

  @DELETE
  @Path("{id}")
  @OpenApi.Summary("Ends a subscription")
  public void delete(@PathParam("id") long id) {
    subscriptions.delete(find(Caller.of(request), id).id());
  }

  private Subscription find(User user, long id) {
    return subscriptions.list(user).stream()
        .filter(each -> each.id() == id)
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("You have no subscription " + id));
  }
}
