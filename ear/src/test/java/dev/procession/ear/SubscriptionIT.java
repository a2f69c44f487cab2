package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.sun.net.httpserver.HttpServer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SharedServer
class SubscriptionIT {
  private static final String MODEL =
      """
      process: %s
      fields: {note: string}
      counters: {n: {add: [any]}}
      triggers: {seen: {if: n > 0, alert: "{instance} says {event.note}"}}
      """;

  @RegisterExtension
  private final GreenMailExtension mail =
      new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

  private static int processes;

  private final String process = "subscribed-" + ++processes;
  private final List<JsonNode> posted = new CopyOnWriteArrayList<>();
  private final Stack stack;
  private HttpServer hook;
  private volatile int hookStatus = 204;

  SubscriptionIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void startAWebhookAndSetTheMailServer() throws IOException {
    hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hook.createContext(
        "/",
        exchange -> {
          int status = exchange.getRequestURI().getPath().equals("/dead") ? 500 : hookStatus;
          if (status == 204) {
            new ObjectMapper()
                .readTree(exchange.getRequestBody())
                .path("alerts")
                .forEach(posted::add);
          }
          exchange.sendResponseHeaders(status, -1);
        });
    hook.start();
    mail.setUser("procession@example.org", "relay", "relay-password");
    Map<String, Object> smtp =
        Map.of(
            "host",
            "127.0.0.1",
            "port",
            mail.getSmtp().getPort(),
            "security",
            "none",
            "user",
            "relay",
            "password",
            "relay-password",
            "sender",
            "procession@example.org");
    stack.api().put("/api/mail", "application/json", Stack.json(smtp));
    stack.rig().deploy(process, MODEL.formatted(process));
  }

  @AfterEach
  void unsubscribe() {
    stack
        .api()
        .list("/api/subscriptions", 100)
        .forEach(each -> stack.api().delete("/api/subscriptions/" + each.path("id")));
    hook.stop(0);
  }

  @Test
  void theFirstAlertIsMailedAtOnceAndAStormAsOneDigest() throws Exception {
    subscribe(stack.api(), Map.of("mail", "desk@example.org", "every", 3600));
    stack.send(seen("A/1").data("{'note': 'Grüße\\r\\nBcc: x@example.org'}"));
    Rig.await("the mail", () -> !subscription().path("delivered").isNull());

    stack.send(IntStream.range(0, 1500).mapToObj(n -> seen("storm" + n)).toArray());
    assertThat(subscription().path("waiting").asInt()).isEqualTo(1500);
    stack.rig().execute("UPDATE destination SET next_try = now()");
    Rig.await("the digest", () -> subscription().path("waiting").asInt() == 0);

    MimeMessage[] mails = mail.getReceivedMessages();
    assertThat(mails).hasSize(2);
    assertThat(mails[0].getSubject()).startsWith(process + ": A/1 says Grüße");
    assertThat(mails[0].getHeader("Bcc")).isNull();
    assertThat(mails[0].getContent().toString())
        .contains("/processes/" + process + "/instances/A%2F1");
    assertThat(mails[1].getSubject()).isEqualTo("1,500 new alerts");
  }

  @Test
  void aWebhookIsTriedUntilItTakesTheAlertsInOrderAndADeadOneHoldsUpNothing() {
    hookStatus = 503;
    subscribe(stack.api(), Map.of("webhook", address("/alive"), "every", 0));
    subscribe(stack.api(), Map.of("webhook", address("/dead"), "every", 0));
    stack.sendOneByOne(seen("A"), seen("B"));
    Rig.await("a failure", () -> subscription().path("failure").asText().contains("503"));

    hookStatus = 204;
    Rig.await("the delivery", () -> subscription().path("waiting").asInt() == 0);

    assertThat(posted)
        .extracting(alert -> alert.path("instance").asText())
        .containsExactly("A", "B");
  }

  @Test
  void whatIsGivenUpOnIsKeptUntilSomeoneRetries() throws SQLException {
    hookStatus = 503;
    subscribe(stack.api(), Map.of("webhook", address("/"), "every", 0));
    stack.rig().execute("UPDATE destination SET failures = 19");
    stack.send(seen("A"));
    Rig.await("giving up", () -> subscription().path("setAside").asInt() == 1);

    hookStatus = 204;
    stack.api().post("/api/subscriptions/" + subscription().path("id") + "/retry");

    Rig.await("the delivery", () -> posted.size() == 1);
  }

  @Test
  void historyAndComputingAgainTellNobody() {
    subscribe(stack.api(), Map.of("webhook", address("/"), "every", 0));

    stack.sendOneByOne(
        seen("old").at("2020-01-01T00:00:00Z"),
        seen("A"),
        seen("A").at(Instant.now().minusSeconds(60)),
        seen("B"));
    Rig.await("the delivery", () -> subscription().path("waiting").asInt() == 0);

    assertThat(posted)
        .extracting(alert -> alert.path("instance").asText())
        .containsExactly("A", "B");
  }

  @Test
  void aViewerSetsNoWebhookAndHearsNothingOfOtherProcesses() {
    Api viewer = new Api(stack.user("subscriber", "viewer", "elsewhere"));
    viewer.post(
        "/api/subscriptions", "application/json", Stack.json(Map.of("mail", "a@example.org")));

    stack.send(seen("A"));

    assertThat(subscription().path("waiting").asInt()).isZero();
    assertThat(subscription().path("delivered").isNull()).isTrue();
    assertThatThrownBy(
            () ->
                viewer.post(
                    "/api/subscriptions",
                    "application/json",
                    Stack.json(Map.of("webhook", address("/")))))
        .hasMessageContaining("Only an admin");
  }

  @ParameterizedTest
  @CsvSource({"viewer, elsewhere", "producer,"})
  void whatWaitsIsNotMailedToAUserWhoHasLostTheProcess(String role, String only) throws Exception {
    subscribe(new Api(stack.user("leaver", "viewer")), Map.of("mail", "leaver@example.org"));
    stack.rig().execute("UPDATE destination SET next_try = 'infinity' WHERE kind = 'mail'");
    stack.send(seen("A"));
    assertThat(subscription().path("waiting").asInt()).isOne();

    stack.user("leaver", role, only == null ? new String[0] : new String[] {only});
    stack.rig().execute("UPDATE destination SET next_try = now() WHERE kind = 'mail'");
    Rig.await("its turn", () -> subscription().path("waiting").asInt() == 0);

    assertThat(mail.getReceivedMessages()).isEmpty();
    assertThat(subscription().path("delivered").isNull()).isTrue();
    assertThat(subscription().path("suspended").asText()).contains("may not see");
  }

  @Test
  void aWebhookGetsNothingWhileItsOwnerIsNoAdmin() throws SQLException {
    subscribe(new Api(stack.user("demoted", "admin")), Map.of("webhook", address("/")));
    stack.rig().execute("UPDATE destination SET next_try = 'infinity' WHERE kind = 'webhook'");
    stack.send(seen("before"));

    stack.user("demoted", "editor");
    stack.send(seen("during"));
    assertThat(subscription().path("waiting").asInt()).isOne();
    stack.rig().execute("UPDATE destination SET next_try = now() WHERE kind = 'webhook'");
    Rig.await("its turn", () -> subscription().path("waiting").asInt() == 0);
    assertThat(subscription().path("suspended").asText()).isEqualTo("Its owner is not an admin");

    stack.user("demoted", "admin");
    stack.send(seen("after"));
    Rig.await("the delivery", () -> !posted.isEmpty());
    assertThat(posted).extracting(alert -> alert.path("instance").asText()).containsOnly("after");
  }

  @Test
  void theSameSubscriptionAskedForManyTimesAtOnceIsMadeOnce() {
    Runnable click = () -> subscribe(stack.api(), Map.of("mail", "desk@example.org"));

    IntStream.range(0, 6)
        .mapToObj(n -> CompletableFuture.runAsync(click, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(stack.api().list("/api/subscriptions", 100)).hasSize(1);
  }

  private void subscribe(Api api, Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("process", process);
    api.post("/api/subscriptions", "application/json", Stack.json(all));
  }

  private JsonNode subscription() {
    return stack.api().get("/api/subscriptions").at("/items/0");
  }

  private String address(String path) {
    return "http://127.0.0.1:" + hook.getAddress().getPort() + path;
  }

  private Sample seen(String instance) {
    return event(process, instance, "Seen");
  }
}
