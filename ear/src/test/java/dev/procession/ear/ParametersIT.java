package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No API route passes over a query parameter. */
@SharedServer
class ParametersIT {
  private static final String PROCESS = "/api/processes/parameters";

  private final Stack stack;

  ParametersIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeAll
  static void makeProcess(Stack stack) {
    stack.rig().deploy("parameters", "process: parameters\nkpis: {k: {count: instances}}\n");
    stack.send(Sample.event("parameters", "1", "Open"));
  }

  @ParameterizedTest
  @CsvSource({
    "/kpis/k?avg=span, but found 'avg'",
    "/draft?from=2026-01-01, 'Expected no parameters, but found ''from'''",
    "?step=day, but found 'step'",
    "/kpis?by=region, Expected 'by' only together with 'kpi'",
    "/instances?Status=parked, but found 'Status'",
    "/instances?status=running&status=parked, 'Expected ''status'' once, but found it 2 times'"
  })
  void oneThatWouldChangeNothingIsNamed(String route, String detail) {
    HttpResponse<String> answer = stack.call(stack.request(PROCESS + route));

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains(detail);
  }

  @Test
  void conditionsMayBeRepeated() {
    JsonNode count = stack.api().get(PROCESS + "/count?where=events%3E0&where=events%3C2&");

    assertThat(count.path("count").asInt()).isEqualTo(1);
  }

  @Test
  void everyRouteRefusesOneButThoseThatHandThemToAChain() {
    List<String> taking = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path :
        stack.api().get("/api/openapi.json").get("paths").properties()) {
      String route = path.getKey().replaceAll("\\{\\w+}", "999999999") + "?nonsense=1";
      for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
        if (operation.getValue().has("x-role") && !refuses(operation.getKey(), route)) {
          taking.add(path.getKey());
        }
      }
    }

    assertThat(taking).containsExactlyInAnyOrder("/api/chains/{name}/messages");
  }

  @Test
  void theOpenApiDocumentAllowsNullWhereARecordOfAnyModuleDoes() {
    JsonNode schemas = stack.api().get("/api/openapi.json").at("/components/schemas");

    assertThat(schemas.at("/Alert/properties/acknowledgedBy/type"))
        .hasToString("[\"string\",\"null\"]");
    assertThat(schemas.at("/Alert/properties/status/type").toString()).doesNotContain("null");
    assertThat(schemas.at("/Node/properties/work/type").toString()).contains("null");
  }

  private boolean refuses(String method, String route) {
    HttpResponse<String> answer =
        stack.call(stack.request(route).method(Ascii.toUpperCase(method), BodyPublishers.noBody()));
    return answer.statusCode() == 400 && answer.body().contains("'nonsense'");
  }
}
