package dev.procession.web.page;

import dev.procession.web.signin.SignInRefusal;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Answers a refused sign-in with the form and the reason. */
@Provider
public class SignInRefusals implements ExceptionMapper<SignInRefusal> {
  @Override
  public Response toResponse(SignInRefusal refusal) {
    SignInPage.Form form = new SignInPage.Form(refusal.next, refusal.user, refusal.getMessage());
    return Response.status(refusal.status)
        .header(HttpHeaders.RETRY_AFTER, refusal.retryAfter)
        .type(Html.MEDIA_TYPE)
        .entity(new Html("signIn", form))
        .build();
  }
}
