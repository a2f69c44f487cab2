package dev.procession.web.signin;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;

/**
 * Answers the requests that {@link SignIn} has refused, before a route is even looked for. {@code
 * SignIn} cannot answer itself, since the container would replace its error page.
 */
@Provider
@PreMatching
public class RefusedRequests implements ContainerRequestFilter {
  @SuppressWarnings("NullAway.Init")
  @Context
  HttpServletRequest request;

  @Override
  public void filter(ContainerRequestContext context) {
    Caller.throwIfRefused(request);
  }
}
