package dev.procession.ear;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.Imports;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SharedServer
class ImportIT {
  private static final String HEADER = "Case ID,Activity,Timestamp\n";
  private static final String STEPS = "Case ID,Activity,Start Time,End Time,Resource\n";
  private static final String MARCH =
      """
      007,Check,2026-03-02 09:00
      007,Check,2026-03-02 09:00
      NA,Check,2026-03-03 09:00
      """;

  private final Stack stack;
  private final Imports log;

  ImportIT(Stack stack, @TempDir Path folder) {
    this.stack = stack;
    log = new Imports(stack, folder, folder.getFileName().toString());
  }

  @Test
  void itEndsWithTheColumnsTakenTheSummaryAndThePage() throws IOException {
    String out = log.load(HEADER + MARCH).done();

    assertThat(out)
        .contains("--instance 'Case ID' --type 'Activity' --time 'Timestamp'")
        .containsPattern("instances +2\\R")
        .containsPattern("events +3\\R");
    assertThat(out.strip()).endsWith(stack.api().address("/processes/" + log.process()).toString());
    assertThat(log.get("/instances").findValuesAsText("id")).containsExactly("NA", "007");
  }

  @Test
  void theSameFileAgainAddsNothing() throws IOException {
    log.load(HEADER + MARCH).done();
    List<JsonNode> first = log.results();

    assertThat(log.load(HEADER + MARCH).done()).contains("0 were new and 3 were there already");
    assertThat(log.results()).isEqualTo(first);
  }

  @Test
  void anOverlappingExportAddsItsNewRowsAndPutsTheMapRight() throws IOException {
    String later = HEADER + "NA,Ship,2026-04-01 09:00\n" + MARCH + "007,Open,2026-03-01 09:00\n";
    Imports atOnce = new Imports(stack, log.folder(), log.process() + "-at-once");
    atOnce.load(later).done();
    log.load(HEADER + MARCH).done();

    assertThat(log.load(later).done()).contains("2 were new and 3 were there already");
    assertThat(log.variants("events")).containsOnly("[Open,Check,Check] 1", "[Check,Ship] 1");
    assertThat(log.results()).isEqualTo(atOnce.results());
    log.run("verify").done();
  }

  @Test
  void aBadRowIsNamedWithItsLineAndTheOthersAreApplied() throws IOException {
    Stack.Ran ran = log.load(HEADER + "1,Check,soon\n" + MARCH);

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains(":2: Expected a time");
    assertThat(log.get("").path("events").asInt()).isEqualTo(3);
  }

  @Test
  void anUploadTakesAPackedFileAndFlagsAndGivesTheSameEventsAsTheCommand() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(
          ("Nr;Activity;Timestamp\n" + MARCH.replace(',', ';') + ";Check;2026-03-04")
              .getBytes(UTF_8));
    }

    JsonNode answer =
        stack
            .api()
            .post(
                log.route("/import?instance=Nr"),
                "application/gzip",
                BodyPublishers.ofByteArray(packed.toByteArray()));

    assertThat(answer.at("/summary/events").asInt()).isEqualTo(3);
    assertThat(answer.at("/firstBadRows/0/line").asInt()).isEqualTo(5);
    assertThat(log.load(HEADER + MARCH).done()).contains("0 were new and 3 were there already");
  }

  @Test
  void anUploadThatLeavesTheDayOrderOpenStoresNothing() {
    HttpResponse<String> answer = stack.post(log.route("/import"), HEADER + "1,A,01/02/2026");

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains("--time-format");
    assertThat(stack.call(stack.request(log.route(""))).statusCode()).isEqualTo(404);
  }

  @Test
  void rowsAreSortedByTimeAndThoseOfOneTimeKeepTheOrderOfTheFile() throws IOException {
    log.load(
            HEADER
                + """
                1,Last,2026-03-03 09:00
                1,Z,2026-03-02 09:00
                1,M,2026-03-02 09:00
                1,First,2026-03-01 09:00
                1,A,2026-03-02 09:00
                """)
        .done();

    assertThat(log.variants("events")).containsExactly("[First,Z,M,A,Last] 1");
  }

  @Test
  void stepsSplitASpanIntoWorkAndWaiting() throws IOException {
    log.load(
            STEPS
                + """
                1,A,2026-03-02 09:00,2026-03-02 10:00,
                1,B,2026-03-02 10:30,2026-03-02 11:00,
                """)
        .done();

    JsonNode map = log.get("/map?view=steps");
    assertThat(log.get("").at("/span/avg").asInt()).isEqualTo(7_200);
    assertThat(map.findValues("work").stream().mapToInt(JsonNode::asInt).sum()).isEqualTo(5_400);
    assertThat(map.findValues("avg")).map(JsonNode::asInt).containsExactly(1_800);
    assertThat(log.variants("steps")).containsExactly("[A,B] 1");
  }

  @Test
  void eachPersonHasTheirOwnTimeAndARowWithNoStartIsAnInstant() throws IOException {
    stack
        .rig()
        .deploy(
            log.process(),
            """
            process: %s
            kpis:
              work: {sum: duration, over: steps, by: [resource]}
              done: {count: steps}
            """
                .formatted(log.process()));
    log.load(
            STEPS
                + """
                1,Check,2026-03-02 09:00,2026-03-02 10:00,Ann
                1,Check,2026-03-02 09:10,2026-03-02 09:15,Bo
                1,Check,,2026-03-02 09:30,Bo
                """)
        .done();

    JsonNode work = log.get("/kpis/work?by=resource");
    assertThat(work.at("/groups/Ann").asInt()).isEqualTo(3_600);
    assertThat(work.at("/groups/Bo").asInt()).isEqualTo(300);
    assertThat(log.get("/kpis/done").path("value").asInt()).isEqualTo(3);
  }

  @Test
  void aDraftDeploysAndParksNothing() throws IOException {
    log.load(
            """
            Case ID,Activity,Start Time,End Time,Resource,Net amount,case:region
            1,Check: "all",2026-03-02 09:00,2026-03-02 10:00,Ann,19.90,North
            1,on,2026-03-02 10:30,2026-03-02 11:00,Bo,nan,North
            2,Check: "all",2026-03-03 09:00,2026-03-03 09:30,Bo,5,South
            2,on,2026-03-03 10:30,2026-03-03 11:00,Bo,unknown,South
            """)
        .done();
    Path model = log.folder().resolve("draft.yaml");

    log.run("draft", model).done();
    stack.run("deploy", model).done();

    assertThat(Files.readString(model)).contains("Net amount", "region", "over: steps");
    assertThat(log.get("").path("parked").asInt(-1)).isZero();
    assertThat(log.get("/kpis").findValues("value")).anyMatch(value -> value.asInt() == 2);
    assertThat(log.run("draft", model).err()).contains("exists");
  }
}
