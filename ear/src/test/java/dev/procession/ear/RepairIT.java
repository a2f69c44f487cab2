package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The instance A begins at 100 and is divided by 2, by 0 and by 5. The instance B is sound. */
@SharedServer
class RepairIT {
  private static final String MODEL =
      """
      process: %s
      events:
        Divide: {fields: {by: integer}}
        Allow:
      metrics:
        offset: {type: integer, initial: %d, set: {Allow: 1}}
        rest: {type: integer, initial: 100, set: {Divide: rest / (event.by + offset)}}
      kpis:
        total: {sum: rest}
      """;
  private static int processes;

  private final String process = "repair-" + ++processes;
  private final Stack stack;
  @TempDir private Path folder;

  RepairIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void parkOneInstance() {
    stack.rig().deploy(process, MODEL.formatted(process, 0));
    stack.send(divide("A", 1, 2), divide("A", 3, 0).with("id", "zero"), divide("B", 1, 100));
    stack.send(divide("A", 5, 5));
  }

  @Test
  void aParkedInstanceShowsEventPlaceAndReasonAndKeepsItsValues() {
    assertThat(stack.run("parked", "--process", process).done())
        .contains("Divide zero", "rest", "zero")
        .hasLineCount(2);
    assertA("parked", 50);
    assertThat(stack.run("parked", "retry", process, "A").out())
        .contains("A is parked again, at the event Divide zero");
  }

  @Test
  void aSkipIsRecordedAndHoldsWhenTheInstanceIsComputedAgain() {
    stack.run("parked", "skip", process, "A").done();
    assertA("running", 10);
    assertThat(stack.run("repairs", "--limit=1").done()).contains("admin", "skip", "event zero");
    stack.send(divide("A", 0, 2));
    assertA("running", 5);
    stack.rig().deploy(process, MODEL.formatted(process, 0) + "title: Changed\n");
    assertA("running", 5);
    assertThat(stack.run("parked", "skip", process, "A").err()).contains("is not parked");
  }

  @Test
  void aReplacementTakesThePlaceOfTheEvent() throws IOException {
    stack.run("parked", "replace", process, "A", file(divide("A", 3, 10))).done();
    assertA("running", 1);
    stack.send(divide("A", 0, 1));
    assertA("running", 1);
  }

  @Test
  void aRepairThatIsMeantForAnEarlierEventIsRefused() throws IOException {
    String route = "/api/processes/" + process + "/instances/A";
    String version = stack.call(stack.request(route)).headers().firstValue("ETag").orElseThrow();
    stack.send(divide("A", 4, 0).with("id", "naught"));
    HttpRequest.Builder skip =
        stack.request(route + "/skip").header("If-Match", version).POST(BodyPublishers.noBody());
    assertThat(stack.call(skip).body()).contains("parked again, at the event Divide naught");

    assertThat(stack.call(skip).statusCode()).isEqualTo(412);
    assertThat(stack.run("parked", "skip", process, "A", "--event=zero").err()).contains("naught");
    Path mended = file(divide("A", 3, 10).with("id", "zero"));
    assertThat(stack.run("parked", "replace", process, "A", mended).err())
        .contains("found one for the event 'zero'");

    assertA("parked", 50);
    assertThat(stack.run("parked", "skip", process, "A", "--event=naught").done())
        .contains("A is running.");
  }

  @Test
  void ofSeveralWhoMendOneMessageAtOnceOnlyOneSendsIt() {
    stack.send("oops");
    String route =
        "/api/rejected/" + stack.api().get("/api/rejected").at("/items/0/id") + "/replace";

    List<CompletableFuture<Integer>> answers =
        IntStream.range(0, 6)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> stack.post(route, divide("C", n, 1)).statusCode(),
                        work -> new Thread(work).start()))
            .toList();

    assertThat(answers).map(CompletableFuture::join).containsOnly(200, 409).containsOnlyOnce(200);
    stack.rig().awaitApplied();
    assertThat(stack.instance(process, "C").path("events").asInt()).isOne();
  }

  @Test
  void anInstanceThatTheDatabaseRefusesIsParkedAloneAndARetryFreesIt() throws SQLException {
    try (Connection database = stack.rig().connect();
        Statement sql = database.createStatement()) {
      sql.execute(
          "ALTER TABLE instance ADD CONSTRAINT refuses CHECK (id <> 'refused' OR status = 'parked')");
      try {
        stack.send(List.of(divide("C", 1, 4), divide("refused", 1, 5), divide("D", 1, 10)));
      } finally {
        sql.execute("ALTER TABLE instance DROP CONSTRAINT refuses");
      }
    }
    assertThat(stack.instance(process, "refused").path("status").asText()).isEqualTo("parked");
    assertThat(stack.instance(process, "C").at("/values/rest").asInt()).isEqualTo(25);
    assertThat(stack.instance(process, "D").at("/values/rest").asInt()).isEqualTo(10);

    stack.run("parked", "retry", process, "refused").done();

    assertThat(stack.instance(process, "refused").at("/values/rest").asInt()).isEqualTo(20);
    stack.run("verify", "--process", process).done();
  }

  @Test
  void aLateEventRetriesAParkedInstance() {
    stack.send(event(process, "A", "Allow").at("2026-01-05T08:00:02Z"));
    assertA("running", 8);
  }

  @Test
  void aFixedModelFreesTheInstancesThatItParked() {
    stack.rig().deploy(process, MODEL.formatted(process, 1));
    assertThat(stack.instance(process, "A").path("status").asText()).isEqualTo("running");
    assertThat(stack.instance(process, "A").at("/values/rest").asInt()).isEqualTo(5);
  }

  @Test
  void aRejectedMessageIsShownReplacedOrGivenUp() throws IOException {
    long rejected = stack.count("rejected");
    stack.send("first <oops>", "second oops");
    JsonNode newest = stack.api().get("/api/rejected?limit=2").path("items");
    String second = newest.at("/0/id").asText();
    String first = newest.at("/1/id").asText();
    assertThat(stack.run("rejected", "show", first).done()).contains("first <oops>");
    assertThat(stack.run("rejected", "retry", first).err()).contains("JSON");

    stack.run("rejected", "replace", first, file(divide("C", 1, 4))).done();
    stack.run("rejected", "skip", second).done();
    stack.rig().awaitApplied();
    assertThat(stack.instance(process, "C").at("/values/rest").asInt()).isEqualTo(25);
    assertThat(stack.count("rejected")).isEqualTo(rejected);
    assertThat(stack.run("repairs", "--limit=2").done())
        .containsPattern("admin +replace +rejected message " + first)
        .containsPattern("admin +skip +rejected message " + second);
    assertThat(stack.run("rejected", "skip", first).err()).contains("already settled");
  }

  private void assertA(String status, int rest) {
    assertThat(stack.instance(process, "A").path("status").asText()).isEqualTo(status);
    assertThat(stack.instance(process, "A").at("/values/rest").asInt()).isEqualTo(rest);
    assertThat(stack.rig().kpi(process, "total").intValue()).isEqualTo(rest + 1);
    stack.run("verify", "--process", process).done();
  }

  private Sample divide(String instance, int second, int by) {
    return event(process, instance, "Divide")
        .at("2026-01-05T08:00:0" + second + "Z")
        .data("{'by': " + by + "}");
  }

  private Path file(Sample event) throws IOException {
    return Files.writeString(folder.resolve("event.json"), event.toString());
  }
}
