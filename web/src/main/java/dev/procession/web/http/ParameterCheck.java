package dev.procession.web.http;

import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.util.stream.Collectors.joining;

import dev.procession.web.http.ApiDocument.Parameter;
import jakarta.annotation.Priority;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/**
 * Refuses a query parameter that an API route would pass over, since its caller would take the
 * answer for a narrowed one. It runs after the check of the caller's role.
 */
@Provider
@Priority(Priorities.USER + 1)
public class ParameterCheck implements ContainerRequestFilter {
  @SuppressWarnings("NullAway.Init")
  @Context
  ResourceInfo route;

  @Override
  public void filter(ContainerRequestContext request) {
    Map<String, List<String>> query = request.getUriInfo().getQueryParameters();
    if (query.isEmpty()) {
      return;
    }
    String path = pathOf(route.getResourceMethod());
    String method = request.getMethod().replace(HttpMethod.HEAD, HttpMethod.GET);
    if (path.startsWith("/api/")) {
      check(query, ApiDocument.queryOf(method, path));
    }
  }

  private static void check(Map<String, List<String>> query, List<Parameter> known) {
    if (known.stream().anyMatch(parameter -> parameter.type().equals("object"))) {
      return;
    }
    query.forEach(
        (name, values) -> {
          // A stray & gives a parameter with no name.
          boolean repeatable = name.isEmpty() || find(name, known).type().equals("array");
          if (values.size() > 1 && !repeatable) {
            throw Refusal.badRequest(
                "Expected '%s' once, but found it %d times".formatted(name, values.size()));
          }
        });
  }

  private static Parameter find(String name, List<Parameter> known) {
    for (Parameter parameter : known) {
      if (parameter.name().equals(name)) {
        return parameter;
      }
    }
    String expected =
        known.isEmpty()
            ? "no parameters"
            : known.stream()
                .map(Parameter::name)
                .collect(joining(", ", "only the parameters ", ""));
    throw Refusal.badRequest("Expected " + expected + ", but found " + quoted(name));
  }

  private static String pathOf(Method method) {
    Path own = method.getAnnotation(Path.class);
    String common = method.getDeclaringClass().getAnnotation(Path.class).value();
    return "/" + common + (own == null ? "" : "/" + own.value());
  }
}
