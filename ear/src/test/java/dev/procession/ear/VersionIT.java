package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SharedServer
class VersionIT {
  private static final String MODEL =
      """
      process: %s
      counters:
        ticks: {add: [any]}
      kpis:
        worth: {sum: ticks * %d}
      """;
  private static int processes;

  private final String process = "version-" + ++processes;
  private final Stack stack;

  VersionIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void aFirstModelWorksOnTheEventsThatCameBeforeIt() {
    tick(0, 10);
    stack.rig().deploy(process, MODEL.formatted(process, 3));
    assertThat(worth()).isEqualTo(30);
  }

  @Test
  void readersSeeTheOldFiguresWithLiveEventsUntilTheNewOnesAreComplete() throws SQLException {
    stack.rig().deploy(process, MODEL.formatted(process, 1));
    tick(0, 5000);
    try (Connection stall = stack.stall("UPDATE ON generation", "NEW.built > 0")) {
      assertThat(put(MODEL.formatted(process, 10)).statusCode()).isEqualTo(202);
      tick(4990, 5010);
      assertThat(worth()).isEqualTo(5020);
      assertThat(versions().findValuesAsText("state")).containsExactly("building", "shown");
      assertThat(versions().at("/0/instances").asInt()).isEqualTo(5010);
    }
    Rig.await("the switch", () -> versions().at("/0/state").asText().equals("shown"));
    assertThat(worth()).isEqualTo(50_200);
    stack.run("verify", "--process", process).done();
  }

  @Test
  void anEarlierVersionCanBeDeployedAgain() {
    stack.rig().deploy(process, MODEL.formatted(process, 1));
    tick(0, 10);
    stack.rig().deploy(process, MODEL.formatted(process, 2));
    assertThat(stack.run("versions", process, "--deploy=1").done()).contains("Version 3");
    assertThat(worth()).isEqualTo(10);
    assertThat(stack.run("versions", process).done())
        .containsPattern("(?s)3 +shown.*admin.*2 +retired.*1 +retired");
  }

  @Test
  void aModelWithAMistakeIsRefusedWithItsPlace() {
    HttpResponse<String> answer = put(MODEL.formatted(process, 1).replace("ticks *", "tocks *"));
    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains(":5:16", "tocks");
  }

  private HttpResponse<String> put(String yaml) {
    return stack.call(
        stack.request("/api/processes/" + process + "/model").PUT(BodyPublishers.ofString(yaml)));
  }

  private void tick(int first, int end) {
    stack.send(
        IntStream.range(first, end).mapToObj(i -> event(process, "I" + i, "Tick")).toArray());
  }

  private JsonNode versions() {
    return stack.api().get("/api/processes/" + process + "/versions").path("items");
  }

  private int worth() {
    return stack.rig().kpi(process, "worth").intValue();
  }
}
