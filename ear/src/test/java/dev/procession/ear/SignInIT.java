package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Producer;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SharedServer
class SignInIT {
  private final Stack stack;

  SignInIT(Stack stack) {
    this.stack = stack;
  }

  @ParameterizedTest
  @CsvSource({"/health/ready, 200", "/login, 200", "/api/status, 401", "/processes/any, 303"})
  void onlyReadinessAndTheSignInPageAreOpen(String route, int status) {
    assertThat(status(stack.anonymous(route))).isEqualTo(status);
  }

  @Test
  void aPageMayLoadOnlyFromItsOwnServer() {
    assertThat(
            stack.call(stack.anonymous("/login")).headers().firstValue("Content-Security-Policy"))
        .hasValueSatisfying(policy -> assertThat(policy).contains("default-src 'self';"));
  }

  @Test
  void theApiRefusesAWrongPassword() {
    assertThat(statusWith(Stack.basic("admin", "wrong"))).isEqualTo(401);
    assertThat(status(stack.request("/api/status"))).isEqualTo(200);
  }

  @Test
  void aTokenServesUntilItIsRevoked() {
    JsonNode token = stack.api().post("/api/tokens?name=ci");
    assertThat(statusWith("Bearer " + token.path("token").asText())).isEqualTo(200);
    stack.api().delete("/api/tokens/" + token.path("id").asText());
    assertThat(statusWith("Bearer " + token.path("token").asText())).isEqualTo(401);
  }

  @Test
  void anotherSiteCannotMakeABrowserChangeAnything() {
    HttpResponse<String> answer =
        stack.call(
            stack
                .request("/api/events")
                .header("Sec-Fetch-Site", "cross-site")
                .POST(BodyPublishers.ofString("[]")));
    assertThat(answer.statusCode()).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({"admin, wrong", ",", "ACTIVEMQ.CLUSTER.ADMIN.USER, CHANGE ME!!"})
  void theBrokerRefusesWhoeverLacksAPassword(String user, String password) {
    URI broker = stack.rig().server().broker().address();
    assertThatThrownBy(() -> new Producer(new Endpoint(broker, user, password), Producer.EVENTS))
        .hasMessageMatching(".*Unable to (validate|authenticate).*");
  }

  @Test
  void theDatabaseRefusesAWrongPassword() {
    assertThatThrownBy(() -> DriverManager.getConnection(stack.rig().server().database() + "x"))
        .hasMessageContaining("password authentication failed");
  }

  private int statusWith(String authorization) {
    return status(stack.anonymous("/api/status").header("Authorization", authorization));
  }

  private int status(HttpRequest.Builder request) {
    return stack.call(request).statusCode();
  }
}
