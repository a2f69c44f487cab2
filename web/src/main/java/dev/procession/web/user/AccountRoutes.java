package dev.procession.web.user;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Passwords;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Token;
import dev.procession.ejb.user.Tokens;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.Users;
import dev.procession.web.http.JsonFields;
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
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The caller's own account, and API tokens. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class AccountRoutes {
  private static final int LONGEST_TOKEN_NAME = 100;

  @Inject HttpServletRequest request;
  @Inject Users users;
  @Inject Passwords passwords;
  @Inject Parameters parameters;
  @Inject Tokens tokens;

  @GET
  @Path("account")
  @OpenApi.Summary("The caller")
  public UserRoutes.Answer get() {
    return UserRoutes.Answer.of(Caller.of(request));
  }

  @PUT
  @Path("account/password")
  @OpenApi.Summary("Changes the caller's password")
  @OpenApi.Body("NewPassword")
  public void changePassword() throws IOException {
    JsonFields fields = JsonFields.of(request).withKeys("current", "password");
    String name = Caller.of(request).name();
    if (passwords.check(name, fields.required("current"), request.getRemoteAddr()).isEmpty()) {
      throw Refusal.badRequest("The current password is wrong");
    }
    users.setPassword(name, fields.required("password"));
  }

  /** A token, with its secret only when it has just been made. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record TokenAnswer(long id, String name, Instant created, @Nullable String token) {
    static TokenAnswer of(Token stored, @Nullable String secret) {
      return new TokenAnswer(stored.id(), stored.name(), stored.created(), secret);
    }
  }

  @GET
  @Path("tokens")
  @OpenApi.Summary("API tokens, newest first")
  @OpenApi.Takes("user")
  public Page<TokenAnswer> listTokens() {
    return tokens.list(owner(), parameters.paging()).map(token -> TokenAnswer.of(token, null));
  }

  @POST
  @Path("tokens")
  @OpenApi.Summary("Makes one. Only this answer has its secret.")
  @OpenApi.Takes({"ifNoneMatch", "tokenName", "user"})
  public TokenAnswer issue() {
    String name = parameters.text("name");
    if (name == null || name.length() > LONGEST_TOKEN_NAME) {
      throw Refusal.badRequest("Expected 'name', of at most " + LONGEST_TOKEN_NAME + " characters");
    }
    Tokens.Issued issued = tokens.issue(owner(), name, Preconditions.of(request));
    return TokenAnswer.of(issued.token(), issued.secret());
  }

  @DELETE
  @Path("tokens/{id}")
  @OpenApi.Summary("Revokes one")
  @OpenApi.Takes("user")
  public void revoke(@PathParam("id") long id) {
    if (!tokens.revoke(owner(), id)) {
      throw Refusal.notFound("There is no such token as " + id);
    }
  }

  /** The caller or, for an admin, the {@code user} in the query. */
  private String owner() {
    User caller = Caller.of(request);
    String name = requireNonNullElse(parameters.text("user"), caller.name());
    if (!name.equals(caller.name()) && !caller.is(Role.ADMIN)) {
      throw Refusal.forbidden("Only an admin manages the tokens of others");
    }
    return UserRoutes.find(users, name).name();
  }
}
