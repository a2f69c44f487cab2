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
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The list of users, and the page of one. */
@Path("users")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.ADMIN)
public class UserPages {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Users users;
  @Inject Tokens tokens;
  @Inject Processes processes;

  /** What the list shows, with the processes that a new user can be limited to. */
  public record ListView(Page<User> users, boolean first, List<String> processes) {}

  /** What one user's page shows. */
  public record OneView(User shown, List<Token> tokens, List<String> processes) {}

  @GET
  public Html list() {
    Paging paging = parameters.paging();
    return new Html(
        "users",
        new ListView(
            users.list(paging), paging.cursor() == null, processes.allNames(Caller.of(request))));
  }

  @GET
  @Path("{name}")
  public Html one(@PathParam("name") String name) {
    User user = UserRoutes.find(users, name);
    // The user may be limited to a process that does not exist yet, which must stay in the form.
    Set<String> offered = new TreeSet<>(processes.allNames(Caller.of(request)));
    offered.addAll(requireNonNullElse(user.processes(), List.of()));
    return new Html(
        "user", new OneView(user, tokens.list(name, Paging.WHOLE).items(), List.copyOf(offered)));
  }
}
