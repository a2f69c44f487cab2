package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.Databases;
import dev.procession.ear.stack.Imports;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.TestData;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SharedServer
class ExportIT {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

  private final Stack stack;
  private final Imports log;

  ExportIT(Stack stack, @TempDir Path folder) {
    this.stack = stack;
    log = new Imports(stack, folder, folder.getFileName().toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"events.csv", "events.parquet", "events.xes.gz", "events.jsonl"})
  void eventsThatWereSentComeBackWithTheSameResults(String name) {
    List<String> instances = List.of("007", "NA", "=1+1", "a/b", "Zoë, \"x\"", " padded ");
    List<String> lifecycles = List.of("start", "START", "complete", "complete", "assign");
    Random random = new Random(1);
    List<Sample> events = new ArrayList<>();
    for (int index = 0; index < 300; index++) {
      Sample event =
          event(log.process(), instances.get(random.nextInt(6)), "task" + random.nextInt(4))
              .at(NINE.plusMillis(random.nextInt(30) * 1_250L))
              .with("lifecycle", lifecycles.get(random.nextInt(5)))
              .with("ends", index == 0);
      events.add(index % 7 == 0 ? event.without("lifecycle").with("activity", "-Prüfen") : event);
    }
    stack.send(events.toArray());

    assertComesBack(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"permits.csv", "permits.xes", "permits.jsonl"})
  void thePermitLogComesBackWithTheSameResults(String name) {
    log.run("import", TestData.external("logs/receipt.xes.gz")).done();

    assertComesBack(name);
  }

  private void assertComesBack(String name) {
    Path file = log.folder().resolve(name);
    Imports copy = new Imports(stack, log.folder(), log.process() + "-copy");
    List<JsonNode> original = log.results();

    log.run("export", file).done();
    copy.run("import", file).done();

    assertThat(copy.results()).isEqualTo(original);
    assertThat(log.run("import", file).done()).contains(" 0 were new");
  }

  @Test
  void nanIsAbsentAndInNoExport() throws IOException {
    log.load("case,activity,time,resource,amount\n1,A,2026-03-02,nan,NaN\n1,B,2026-03-03,Bo,5")
        .done();
    stack.send(event(log.process(), "1", "C").data("{'amount': 'NaN'}"));

    assertThat(log.get("/instances/1/events").at("/items/0").toString()).doesNotContain("amount");
    for (String format : List.of("csv", "xes", "cloudevents")) {
      assertThat(log.run("export", "--format", format).done())
          .contains("Bo")
          .doesNotContainIgnoringCase("nan");
    }
  }

  @Test
  void instancesAreFilteredAndNoCellIsAFormula() throws Exception {
    stack
        .rig()
        .deploy(
            log.process(),
            """
            process: %s
            events:
              Open: {fields: {note: string, amount: decimal}}
              Close: {}
            end: [Close]
            metrics:
              note: {type: string, set: {Open: event.note}}
              amount: {type: decimal, set: {Open: event.amount}}
            """
                .formatted(log.process()));
    log.load(
            """
            case,activity,time,note,amount
            =A1,Open,2026-03-02 09:00,@SUM(1),-5.5
            =A1,Close,2026-03-02 10:00,,
            =A2,Open,2026-03-02 09:00,running,1
            B1,Close,2026-03-02 09:00,,
            """)
        .done();

    assertThat(log.run("export", "--filter=where=events>99").done().lines()).hasSize(1);
    assertThat(
            log.run("export", "--instances", "--filter=status=completed", "--search=a")
                .done()
                .lines())
        .containsExactly(
            "instance,status,started,ended,duration,span,events,note,amount",
            "'=A1,completed,2026-03-02T09:00:00Z,2026-03-02T10:00:00Z,3600,3600,2,'@SUM(1),-5.5");
    assertThat(log.run("export", "--instances").done()).hasLineCount(4);
    assertThat(log.run("export").done()).contains("\n'=A1,", ",'@SUM(1),").doesNotContain("\n=");

    Path file = log.folder().resolve("instances.parquet");
    log.run("export", file, "--instances", "--status=completed").done();
    assertThat(
            Databases.texts(
                "jdbc:duckdb:;autoinstall_known_extensions=false",
                """
                SELECT concat_ws(' ', instance, epoch(ended - started), span, note, amount, typeof(amount))
                FROM '%s' ORDER BY instance
                """
                    .formatted(file)))
        .containsExactly(
            "=A1 3600.0 3600.0 @SUM(1) -5.5 DECIMAL(38,1)", "B1 0.0 0.0 DECIMAL(38,1)");
  }
}
