package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteSource;
import dev.procession.bench.rig.Producer;
import dev.procession.cli.client.Api;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.io.Serializable;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@SharedServer
class IntakeIT {
  private static int processes;

  private final String process = "intake-" + ++processes;
  private final Stack stack;

  IntakeIT(Stack stack) {
    this.stack = stack;
  }

  static Stream<Arguments> badMessages() {
    String inId = event("bad", "a#b", "Odd").toString();
    Serializable object = new ArrayList<>(List.of("harmless"));
    return Stream.of(
        text("a NUL in the ID", inId.replace("#", "\\u0000"), "U+0000"),
        text("a lone surrogate in the ID", inId.replace("#", "\\ud800"), "U+D800"),
        text("an empty body", "", "empty"),
        text("not JSON", "not json", "JSON"),
        text("no instance", event("bad", "", "Odd").without("subject"), "instance ID"),
        text("a long ID", event("bad", "x".repeat(513), "Odd"), "512"),
        text("deep nesting", event("bad", "a", "Odd").data("[".repeat(65) + "]".repeat(65)), "64"),
        text("a large event", event("bad", "a", "Odd").with("x", "x".repeat(1 << 20)), "1 MiB"),
        bad("no text", (jms, to) -> jms.createProducer().send(to, new byte[] {-1, 0}), "UTF-8"),
        bad("raw bytes as text", IntakeIT::sendRawText, "form"),
        bad("a kind that JMS lacks", IntakeIT::sendUnknownKind, "another kind"),
        bad("more than the heap holds", IntakeIT::sendHugeBytes, "64 MiB"),
        bad("an object", (jms, to) -> jms.createProducer().send(to, object), "ObjectMessage"));
  }

  @ParameterizedTest
  @MethodSource("badMessages")
  void aBadMessageIsKeptWithItsReasonAndItsNeighboursGoOn(
      BiConsumer<JMSContext, Queue> bad, String reason) {
    long rejected = stack.count("rejected");
    try (Producer producer = stack.producer()) {
      producer.send(event(process, "A", "Before").toString(), null);
      bad.accept(producer.jms(), producer.jms().createQueue(Producer.EVENTS));
      producer.send(event(process, "A", "After").toString(), null);
      producer.commit();
    }
    stack.rig().awaitApplied();
    assertThat(stack.instance(process, "A").path("events").asInt()).isEqualTo(2);
    assertThat(stack.count("rejected")).isEqualTo(rejected + 1);
    assertThat(stack.api().get("/api/rejected").at("/items/0/reason").asText()).contains(reason);
  }

  @Test
  void oddTextInDataAndLongActivitiesAreTakenAsTheyAre() {
    stack
        .rig()
        .deploy(
            process,
            """
            process: %s
            fields: {note: string}
            metrics:
              note: {type: string, set: {any: event.note}}
            kpis:
              notes: {count: instances, by: [note]}
            """
                .formatted(process));
    String activity = "ä".repeat(150) + "b".repeat(150);
    stack.send(
        event(process, "nul", "Noted").data("{'note': 'a\\u0000b'}"),
        event(process, "surrogate", "Noted").data("{'note': 'a\\ud800b'}"),
        event(process, "long", "Noted").with("activity", activity),
        event(process, "wide", "Noted").data("{'note': '%s'}".formatted("é".repeat(9000))),
        event(process, "plain", "Noted").data("{'note': 'fine'}"));
    assertThat(stack.rig().summary(process).path("parked").asInt()).isZero();
    assertThat(stack.kpi(process, "notes?by=note").path("value").asInt()).isEqualTo(5);
    assertThat(stack.kpi(process, "notes?by=note").at("/groups/fine").asInt()).isOne();
    assertThat(events("nul").at("/0/data/note").asText()).isEqualTo("a\0b");
    assertThat(stack.api().get("/api/processes/" + process + "/map").findValuesAsText("activity"))
        .contains(activity);
    assertThat(stack.run("verify", "--process", process).done()).contains("no differences");
  }

  @Test
  void aMessageMayBeBytesOrAnArrayAndNameItsInstanceByItsGroup() {
    try (Producer producer = stack.producer()) {
      Queue queue = producer.jms().createQueue(Producer.EVENTS);
      byte[] bytes = event(process, "Å", "One").toString().getBytes(UTF_8);
      producer.jms().createProducer().send(queue, bytes);
      producer.send(
          List.of(event(process, "Å", "Two"), event(process, "Å", "Six")).toString(), null);
      producer.send(event(process, "", "Ten").without("subject").toString(), "Å");
      producer.commit();
    }
    stack.rig().awaitApplied();
    assertThat(events("Å").findValuesAsText("type")).containsExactly("One", "Two", "Six", "Ten");
  }

  @Test
  void httpTakesTheStructuredBatchAndBinaryModes() {
    List<HttpResponse<String>> answers =
        List.of(
            stack.post("/api/events", event(process, "A", "One")),
            stack.post(
                "/api/events", List.of(event(process, "A", "Two"), event(process, "A", "Six"))),
            stack.call(
                stack
                    .request("/api/events")
                    .headers("ce-specversion", "1.0", "ce-id", "b", "ce-source", process)
                    .headers(
                        "ce-type", "Ten", "ce-subject", "A", "Content-Type", "application/json")
                    .POST(BodyPublishers.ofString("{\"n\": 10}"))));
    stack.rig().awaitApplied();
    assertThat(answers).extracting(HttpResponse::statusCode).containsOnly(202);
    assertThat(events("A").findValuesAsText("type")).containsExactly("One", "Two", "Six", "Ten");
    assertThat(events("A").at("/3/data/n").asInt()).isEqualTo(10);
  }

  @Test
  void aRequestWithABadEventNamesItAndStoresNone() {
    Sample bad = event(process, "A", "Odd").with("id", "the-bad-one").at("yesterday");
    HttpResponse<String> answer =
        stack.post("/api/events", List.of(event(process, "A", "Ok"), bad));
    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).contains("problem+json");
    assertThat(answer.body()).contains("the-bad-one", "time");
    assertThat(stack.api().find("/api/processes/" + process).isMissingNode()).isTrue();
  }

  @Test
  void aMessageOfVeryManyEventsIsStoredInPartsUnlessItsRequestHasABadOne() {
    List<Object> events = new ArrayList<>();
    IntStream.range(0, 45_000).forEach(n -> events.add(event(process, "I" + n % 1000, "Tick")));
    List<Object> spoilt = new ArrayList<>(events);
    spoilt.add(event(process, "", "Odd").without("subject"));
    assertThat(stack.post("/api/events", spoilt).statusCode()).isEqualTo(400);
    assertThat(stack.api().find("/api/processes/" + process).isMissingNode()).isTrue();

    assertThat(stack.post("/api/events", events.subList(0, 22_000)).statusCode()).isEqualTo(202);
    stack.send(events.subList(22_000, 45_000));

    assertThat(stack.rig().summary(process).path("events").asInt()).isEqualTo(45_000);
  }

  @Test
  void anOversizedEventIsRefusedByTheNameOfTheLimit() {
    HttpResponse<String> answer =
        stack.post("/api/events", event(process, "A", "Big").with("x", "x".repeat(1 << 20)));
    assertThat(answer.statusCode()).isEqualTo(413);
    assertThat(answer.body()).contains("1 MiB");
  }

  @Test
  void aPatientBatchThatFillsTheServerHoldsNobodyUp() {
    stack.rig().deploy(process, "{process: %s, batch: {age: 1h, quiet: 1h}}".formatted(process));
    String data = "'%s'".formatted("x".repeat(1_000_000));
    stack.post(
        "/api/events",
        Stream.generate(() -> event(process, "A", "Big").data(data)).limit(32).toList());

    stack.send(event(process + "-other", "A", "Small"));

    assertThat(stack.instance(process, "A").path("events").asInt()).isEqualTo(32);
  }

  @Test
  void sendNamesABadLineAndSendsTheOthers(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("events.jsonl");
    Files.writeString(
        file,
        "%s\r\n\r\noops\r\n%s".formatted(event(process, "A", "One"), event(process, "A", "Two")));
    Stack.Ran ran = stack.run("send", file);
    stack.rig().awaitApplied();
    assertThat(ran.status()).isOne();
    assertThat(ran.err()).contains("events.jsonl:3:");
    assertThat(events("A").findValuesAsText("type")).containsExactly("One", "Two");
  }

  private JsonNode events(String instance) {
    String route = "/api/processes/%s/instances/%s/events";
    return stack.api().get(Api.route(route, process, instance)).path("items");
  }

  /** As a producer on Artemis's core API may, which calls it text and writes bytes. */
  private static void sendRawText(JMSContext jms, Queue queue) {
    TextMessage message = jms.createTextMessage();
    ActiveMQBuffer body = ((ActiveMQMessage) message).getCoreMessage().getBodyBuffer();
    body.clear();
    body.writeBytes("{\"id\": 1}".getBytes(UTF_8));
    jms.createProducer().send(queue, message);
  }

  private static void sendUnknownKind(JMSContext jms, Queue queue) {
    ActiveMQMessage message = (ActiveMQMessage) jms.createMessage();
    message.getCoreMessage().setType((byte) 42);
    jms.createProducer().send(queue, message);
  }

  private static void sendHugeBytes(JMSContext jms, Queue queue) {
    BytesMessage message = jms.createBytesMessage();
    try {
      message.setObjectProperty(
          "JMS_AMQ_InputStream",
          ByteSource.concat(Collections.nCopies(700, ByteSource.wrap(new byte[1 << 20])))
              .openStream());
    } catch (JMSException | IOException e) {
      throw new IllegalStateException(e);
    }
    jms.createProducer().send(queue, message);
  }

  private static Arguments text(String name, Object body, String reason) {
    return bad(name, (jms, queue) -> jms.createProducer().send(queue, body.toString()), reason);
  }

  private static Arguments bad(String name, BiConsumer<JMSContext, Queue> send, String reason) {
    return Arguments.of(Named.of(name, send), reason);
  }
}
