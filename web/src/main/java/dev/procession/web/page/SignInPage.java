package dev.procession.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.procession.web.signin.SignInRefusal;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** Shows the sign-in form. What it posts is handled before any route. */
@Path("login")
@PermitAll
public class SignInPage {

  /**
   * The form.
   *
   * @param next where the user was going
   * @param user the name to begin with
   * @param refusal why the last attempt was refused
   */
  public record Form(String next, String user, @Nullable String refusal) {}

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show(
      @QueryParam("next") @Nullable String next, @QueryParam("failed") @Nullable String failed) {
    String refusal = failed == null ? null : "Wrong user name or password.";
    return new Html("signIn", new Form(requireNonNullElse(next, "/"), "", refusal));
  }

  /** Answers a refused sign-in with the form and the reason. */
  public static Response answer(SignInRefusal refusal) {
    Form form = new Form(refusal.next, refusal.user, refusal.getMessage());
    return Response.status(refusal.status)
        .header(HttpHeaders.RETRY_AFTER, refusal.retryAfter)
        .type(Html.MEDIA_TYPE)
        .entity(new Html("signIn", form))
        .build();
  }
}
