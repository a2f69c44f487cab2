package dev.procession.web.http;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.ext.Provider;

/** Refuses an address with U+0000, which no name can hold and PostgreSQL refuses in a query. */
@Provider
public class AddressCheck implements ContainerRequestFilter {
  @Override
  public void filter(ContainerRequestContext request) {
    if (request.getUriInfo().getRequestUri().toString().contains("%00")) {
      throw Refusal.badRequest(
          "Expected the address to be printable text, but found the character U+0000");
    }
  }
}
