package dev.procession.web.user;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Token;
import dev.procession.ejb.user.Tokens;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.Users;
import dev.procession.web.http.Parameters;
import dev.procession.web.page.Html;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The list of users, and the page of one. */
@Path("users")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.ADMIN)
public class UserPages {
  @Inject Users users;
  @Inject Tokens tokens;
  @Inject Processes processes;

  /** What the list shows, with the processes that a new user can be limited to. */
  public record ListView(Page<User> users, boolean first, List<String> processes) {}

  /** What one user's page shows. */
  public record OneView(User shown, List<Token> tokens, List<String> processes) {}

  @GET
  public Html list(@Context UriInfo address, @Context HttpServletRequest request) {
    Paging paging = new Parameters(address).paging();
    return new Html(
        "users",
        new ListView(
            users.list(paging), paging.cursor() == null, processes.allNames(Caller.of(request))));
  }

  @GET
  @Path("{name}")
  public Html one(@PathParam("name") String name, @Context HttpServletRequest request) {
    User user = UserRoutes.find(users, name);
    // A process that is named and does not exist yet must stay in the form.
    Set<String> offered = new TreeSet<>(processes.allNames(Caller.of(request)));
    offered.addAll(requireNonNullElse(user.processes(), List.of()));
    return new Html(
        "user", new OneView(user, tokens.list(name, Paging.WHOLE).items(), List.copyOf(offered)));
  }
}
