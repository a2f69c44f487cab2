package dev.procession.web.signin;

import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Enforces each route's {@link RolesAllowed}, and a user's limit to certain processes wherever a
 * path or a query names a {@code process}. A route that names no role is closed to all.
 */
@Provider
@SuppressWarnings("NullAway.Init")
public class Access implements ContainerRequestFilter {
  @Context HttpServletRequest request;
  @Context ResourceInfo route;

  @Override
  public void filter(ContainerRequestContext context) {
    Method method = route.getResourceMethod();
    if (isOpen(method)) {
      return;
    }
    List<String> roles = rolesOf(method);
    if (roles.stream().noneMatch(request::isUserInRole)) {
      throw Refusal.forbidden("This needs the role " + String.join(" or ", roles));
    }
    UriInfo address = context.getUriInfo();
    Caller.checkSees(request, address.getPathParameters().getFirst("process"));
    Caller.checkSees(request, new Parameters(address).text("process"));
  }

  /** Whether a route needs no sign-in. */
  public static boolean isOpen(Method method) {
    return method.getDeclaringClass().isAnnotationPresent(PermitAll.class);
  }

  /** The roles that a route's method names, or else its class. */
  public static List<String> rolesOf(Method method) {
    return Stream.of(method, method.getDeclaringClass())
        .map(element -> element.getAnnotation(RolesAllowed.class))
        .filter(Objects::nonNull)
        .findFirst()
        .map(allowed -> List.of(allowed.value()))
        .orElse(List.of());
  }
}
