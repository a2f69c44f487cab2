package dev.procession.web.user;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Token;
import dev.procession.ejb.user.Tokens;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.Users;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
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
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** API tokens: the caller's own or, for an admin, those of the {@code user} in the query. */
@Path("api/tokens")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class TokenRoutes {
  private static final int LONGEST_NAME = 100;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Tokens tokens;
  @Inject Users users;

  /** A token, with its secret only when it has just been made. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Answer(long id, String name, Instant created, @Nullable String token) {
    static Answer of(Token stored, @Nullable String secret) {
      return new Answer(stored.id(), stored.name(), stored.created(), secret);
    }
  }

  @GET
  @OpenApi.Summary("API tokens, newest first")
  @OpenApi.Takes("user")
  public Page<Answer> list() {
    return tokens.list(owner(), parameters.paging()).map(token -> Answer.of(token, null));
  }

  @POST
  @OpenApi.Summary("Makes one. Only this answer has its secret.")
  @OpenApi.Takes({"ifNoneMatch", "tokenName", "user"})
  public Answer issue() {
    String name = parameters.text("name");
    if (name == null || name.length() > LONGEST_NAME) {
      throw Refusal.badRequest("Expected 'name', of at most " + LONGEST_NAME + " characters");
    }
    Tokens.Issued issued = tokens.issue(owner(), name, Preconditions.of(request));
    return Answer.of(issued.token(), issued.secret());
  }

  @DELETE
  @Path("{id}")
  @OpenApi.Summary("Revokes one")
  @OpenApi.Takes("user")
  public void revoke(@PathParam("id") long id) {
    if (!tokens.revoke(owner(), id)) {
      throw Refusal.notFound("There is no such token as " + id);
    }
  }

  private String owner() {
    User caller = Caller.of(request);
    String name = requireNonNullElse(parameters.text("user"), caller.name());
    if (!name.equals(caller.name()) && !caller.is(Role.ADMIN)) {
      throw Refusal.forbidden("Only an admin manages the tokens of others");
    }
    return UserRoutes.find(users, name).name();
  }
}
