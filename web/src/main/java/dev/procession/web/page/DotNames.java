package dev.procession.web.page;

import dev.procession.engine.address.PathSegments;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.ext.Provider;
import java.net.URI;

/**
 * Lets every route receive the names {@code .} and {@code ..}, as {@link PathSegments} spells them.
 */
@Provider
@PreMatching
public class DotNames implements ContainerRequestFilter {
  @Override
  public void filter(ContainerRequestContext request) {
    if (request.getUriInfo().getPath(false).contains("/;.")) {
      URI sent = request.getUriInfo().getRequestUri();
      request.setRequestUri(
          URI.create(
              sent.getScheme()
                  + "://"
                  + sent.getRawAuthority()
                  + PathSegments.withPlainDots(sent.getRawPath())
                  + (sent.getRawQuery() == null ? "" : "?" + sent.getRawQuery())));
    }
  }
}
