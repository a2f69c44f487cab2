package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Stack.Ran;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the API and the commands say and ask about a deployment. */
@SharedServer
class DeploymentIT {
  private static final String ENDING = "events: {Closed: }\nend: [Closed]\n";
  private static final String MONTH = "retention: 30 days\n";
  private static final String PARKING = "fields: {size: integer}\n";
  private static int processes;

  private final String process = "deployment-" + ++processes;
  private final String route = "/api/processes/" + process;
  private final Stack stack;
  @TempDir Path folder;

  DeploymentIT(Stack stack) {
    this.stack = stack;
  }

  @AfterEach
  void leaveNothingParked() {
    stack.call(stack.request(route + "?confirm=" + process).DELETE());
  }

  @Test
  void aRetentionCountsTheInstancesThatTheNewModelCompletesAndWaitsForAYes() {
    close(40, IntStream.range(0, 1200).mapToObj(i -> "old" + i).toArray(String[]::new));
    close(20, "young");
    stack.send(event(process, "open", "Opened").at(daysAgo(400)));
    assertThat(put("", MONTH).statusCode()).isBetween(200, 202);

    HttpResponse<String> question = put("", ENDING + MONTH);

    assertThat(question.statusCode()).isEqualTo(409);
    assertThat(question.body()).contains("1,200 instances", "2,400 events", "30 days");
    assertThat(versions()).hasSize(1);
    assertThat(put("?confirm=true", ENDING + MONTH).statusCode()).isBetween(200, 202);
    Rig.await("the expiry", () -> ids().equals(List.of("open", "young")));
  }

  @Test
  void aYesHoldsOnlyForAboutAsManyInstancesAsTheQuestionNamed() {
    close(40, "a", "b");
    assertThat(put("", ENDING + MONTH).body()).contains("2 instances", "\"confirm\":\"2\"");
    close(40, "c", "d");

    assertThat(put("?confirm=2", ENDING + MONTH).body()).contains("removes 4 instances");
    assertThat(ids()).hasSize(4);
    assertThat(put("?confirm=4", ENDING + MONTH).statusCode()).isBetween(200, 202);
  }

  @Test
  void theCommandSaysWhatAShorterRetentionRemovesAndNeedsTheName() throws IOException {
    close(40, "old");
    close(20, "young");
    stack.run("deploy", file(ENDING + "retention: 60 days")).done();

    Ran refused = stack.run("deploy", file(ENDING + MONTH), "--confirm=another");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("removes 1 instance", "--confirm");
    assertThat(versions()).hasSize(1);

    Ran confirmed = stack.run("deploy", file(ENDING + MONTH), "--confirm=" + process);
    assertThat(confirmed.done()).contains("Version 2");
    assertThat(confirmed.err()).contains("removes 1 instance");
    Rig.await("the expiry", () -> ids().equals(List.of("young")));
  }

  @Test
  void goingBackToAVersionWithARetentionAsksToo() {
    deploy(ENDING + MONTH);
    deploy(ENDING);
    close(40, "old");

    assertThat(stack.run("versions", process, "--deploy=1").err()).contains("removes 1 instance");
    assertThat(stack.post("/api/models", model(ENDING + MONTH)).statusCode()).isEqualTo(409);
    assertThat(versions()).hasSize(2);
    assertThat(stack.run("versions", process, "--deploy=1", "--confirm=" + process).done())
        .contains("Version 3");
  }

  @Test
  void aParkedInstanceCountsOnlyUnderAModelThatMendsIt() {
    close(40, "old");

    assertThat(put("", ENDING + MONTH + PARKING).statusCode()).isBetween(200, 202);
    assertThat(put("", ENDING + MONTH).body()).contains("removes 1 instance");
  }

  @Test
  void anInstanceWhoseEventsAreStoredAndNotYetAppliedCounts() throws SQLException {
    deploy(ENDING);
    try (Connection stall = stack.stall("INSERT ON instance", "NEW.id = 'not yet applied'")) {
      stack.post("/api/events", event(process, "not yet applied", "Closed").at(daysAgo(40)));

      assertThat(put("", ENDING + MONTH).body()).contains("removes 1 instance");
    }
    stack.rig().awaitApplied();
  }

  @Test
  void anInstanceThatIsAboutToGoAnywayRaisesNoQuestion() {
    deploy(ENDING + MONTH);
    Instant justKept = daysAgo(30).plusSeconds(5);
    stack.send(event(process, "going", "Closed").at(justKept));
    Rig.await("its retention to end", () -> daysAgo(30).isAfter(justKept));

    assertThat(put("", ENDING + MONTH + "title: Renamed").statusCode()).isBetween(200, 202);
  }

  @Test
  void aModelThatParksInstancesSaysHowManyAndWhy() throws IOException {
    close(1, "a", "b");

    assertThat(stack.run("deploy", file(PARKING)).done())
        .contains("parks 2 of 2 instances", "'a'", "fields.size (line 2)", "large");
    assertThat(put("", PARKING).body()).contains("\"warning\":\"Version 1 parks 2 of 2");
    assertThat(versions().at("/0/parked").asInt()).isEqualTo(2);
    assertThat(versions().at("/0/fault/instance").asText()).isEqualTo("a");
    assertThat(stack.run("versions", process).done()).contains("parks 2 of 2");
    assertThat(stack.run("deploy", file(ENDING)).done()).doesNotContain("Warning");
  }

  @Test
  void aModelThatDropsAValueNamesTheEditedKpisThatGoWithIt() throws IOException {
    deploy("counters: {ticks: {add: [any]}}");
    edit("work", "{\"title\": \"All work\", \"sum\": \"ticks\"}");
    edit("twice", "{\"is\": \"2 * work\"}");
    edit("longest", "{\"max\": \"span\"}");

    assertThat(stack.run("deploy", file("")).done())
        .contains("2 edited KPIs", "'All work' (work), 'twice'")
        .doesNotContain("longest");
    assertThat(put("", "").body()).contains("\"misfits\":[\"work\",\"twice\"]");
  }

  @Test
  void aDeploymentMeantForAnEarlierStateChangesNothing() {
    deploy("");
    String tag = stack.call(stack.request(route + "/model")).headers().firstValue("ETag").get();
    assertThat(stack.call(putting("", ENDING).header("If-Match", tag)).statusCode()).isEqualTo(200);

    assertThat(stack.call(putting("", MONTH).header("If-Match", tag)).statusCode()).isEqualTo(412);
    assertThat(stack.call(putting("", MONTH).header("If-None-Match", "*")).statusCode())
        .isEqualTo(412);
    assertThat(versions()).hasSize(2);
  }

  @Test
  void theServerReadsAFileAsTheCommandDoes() throws IOException {
    Path windows = folder.resolve("windows.yaml");
    Files.writeString(windows, "\uFEFF" + model("title: Größe\r\n"), UTF_16LE);

    stack.call(stack.request("/api/models").POST(BodyPublishers.ofFile(windows)));
    assertThat(stack.rig().summary(process).path("title").asText()).isEqualTo("Größe");
    assertThat(stack.run("deploy", windows).done()).contains("Version 1");
    assertThat(put("", "sources: [“shop”]").body()).contains(":2:11", "straight quotes");
    assertThat(stack.run("deploy", file("sources: [“shop”]")).err()).contains("straight quotes");
  }

  private void close(int days, String... instances) {
    stack.send(
        Stream.of(instances)
            .flatMap(id -> Stream.of(event(process, id, "Opened"), event(process, id, "Closed")))
            .map(event -> event.at(daysAgo(days)).data("{'size': 'large'}"))
            .toArray());
  }

  private static Instant daysAgo(int days) {
    return Instant.now().minus(Duration.ofDays(days));
  }

  private String model(String rest) {
    return "process: " + process + "\n" + rest;
  }

  private Path file(String rest) throws IOException {
    return Files.writeString(folder.resolve("model.yaml"), model(rest));
  }

  private void deploy(String rest) {
    stack.rig().deploy(process, model(rest));
  }

  private HttpResponse<String> put(String query, String rest) {
    return stack.call(putting(query, rest));
  }

  private HttpRequest.Builder putting(String query, String rest) {
    return stack.request(route + "/model" + query).PUT(BodyPublishers.ofString(model(rest)));
  }

  private void edit(String name, String json) {
    stack
        .api()
        .put(route + "/kpi-edits/" + name, "application/json", BodyPublishers.ofString(json));
  }

  private JsonNode versions() {
    return stack.api().get(route + "/versions").path("items");
  }

  private List<String> ids() {
    return stack.api().get(route + "/instances").path("items").findValuesAsText("id").stream()
        .sorted()
        .toList();
  }
}
