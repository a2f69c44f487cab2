package dev.procession.web.openapi;

import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.web.http.Refusal;
import jakarta.annotation.Priority;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Refuses a query parameter that an API route would ignore, since the caller would take the answer
 * for a filtered one. It runs after the check of the caller's role.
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
    if (query.isEmpty() || !ApiDocument.isInApi(route.getResourceMethod())) {
      return;
    }
    Map<String, String> types = new LinkedHashMap<>();
    ApiDocument.parametersOf(route.getResourceMethod()).stream()
        .filter(each -> each.path("in").asText().equals("query"))
        .forEach(each -> types.put(each.path("name").asText(), each.at("/schema/type").asText()));
    // In OpenAPI, an object stands for parameters of any name, and an array may be repeated.
    if (!types.containsValue("object")) {
      // One percentile stands for all 99.
      query.forEach(
          (name, values) ->
              check(
                  types.containsKey("p90") && name.matches("p[1-9]\\d?") ? "p90" : name,
                  values.size(),
                  types));
    }
  }

  private static void check(String name, int times, Map<String, String> types) {
    // A stray & gives a parameter with no name.
    if (name.isEmpty()) {
      return;
    }
    if (!types.containsKey(name)) {
      String known = String.join(", ", types.keySet()).replace("p90", "p1 to p99");
      String expected = known.isEmpty() ? "no parameters" : "only the parameters " + known;
      throw Refusal.badRequest("Expected " + expected + ", but found " + quoted(name));
    }
    if (times > 1 && !"array".equals(types.get(name))) {
      throw Refusal.badRequest("Expected '%s' once, but found it %d times".formatted(name, times));
    }
  }
}
