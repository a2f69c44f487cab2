package dev.procession.ear.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.procession.api.Event;
import dev.procession.bench.logfile.SmallClient;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Models;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.TestData;
import dev.procession.engine.conformance.ActivityNames;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.DiagramWalk;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.conformance.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Published logs, imported with no model, against summaries that a separate program computed. They
 * are by Buijs (doi:10.4121/uuid:a07386a5-7be3-4367-9535-70bc9e77dbe6), de Leoni and Mannhardt
 * (doi:10.4121/uuid:270fd440-1057-4fb9-89a9-b699b47990f5), and Amaral, Fantinato and Peres
 * (doi:10.24432/C57S4H).
 */
@SharedServer
class PublicLogsIT {
  private final Stack stack;

  PublicLogsIT(Stack stack) {
    this.stack = stack;
  }

  @ParameterizedTest
  @CsvSource({
    "receipt.csv, ''",
    "receipt.xes.gz, ''",
    "road_traffic_fines.xes.gz, ''",
    "uci_incidents.zip, --instance number --type incident_state --time sys_updated_at --missing ?"
  })
  void aLogGivesItsKnownSummary(String log, String flags) throws Exception {
    JsonNode known =
        new ObjectMapper().readTree(TestData.external("logs/summaries.json").toFile()).get(log);
    List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(flags);

    JsonNode summary =
        SmallClient.load(stack.rig(), TestData.external("logs/" + log), log, words).get("summary");

    for (String count : List.of("instances", "events", "activities", "variants")) {
      assertThat(summary.path(count)).as(count).isEqualTo(known.get(count));
    }
    for (String exact : List.of("/span/avg", "/span/min", "/span/max")) {
      assertThat(summary.at(exact).asDouble(-1))
          .as(exact)
          .isCloseTo(known.at(exact).asDouble(), within(0.0005));
    }
    // The known medians are the lower of the two middle values. Only the receipt log's two differ.
    double median = log.startsWith("receipt") ? 2868.5835 : known.at("/span/median").asDouble();
    assertThat(summary.at("/span/median").asDouble()).isCloseTo(median, withinPercentage(1));
    assertThat(stack.api().get("/api/processes/" + log + "/variants").at("/items/0/instances"))
        .isEqualTo(known.get("topVariant"));
    assertThat(stack.api().get("/api/processes/" + log + "/map").path("edges"))
        .hasSize(known.get("edges").asInt());
    if (log.endsWith(".xes.gz")) {
      checkConformance(log, log.startsWith("receipt") ? "receipt.bpmn" : "fines.bpmn");
    }
  }

  /**
   * pm4py gave the known figures. To save time, only the smaller log is computed again by the
   * server.
   */
  private void checkConformance(String log, String name) throws IOException {
    JsonNode known =
        new ObjectMapper()
            .readTree(TestData.external("diagrams/conformance.json").toFile())
            .get(name);
    String file = Files.readString(TestData.external("diagrams/" + name));
    String route = "/api/processes/" + log;
    Conformance conformance =
        new Conformance(new Diagrams(Sketch.diagram(file, ""), List.of()), ActivityNames.NONE);
    ObjectNode byDeviations = new ObjectMapper().createObjectNode();
    for (JsonNode variant : stack.api().get(route + "/variants?limit=1000").path("items")) {
      DiagramWalk walk = new DiagramWalk(conformance);
      variant
          .path("activities")
          .forEach(
              each -> walk.add(Event.of("log", "1", each.asText()).build(), Instant.EPOCH, true));
      String count = String.valueOf(walk.path(true).count());
      byDeviations.put(count, byDeviations.path(count).asInt() + variant.path("instances").asInt());
    }
    assertThat(byDeviations).isEqualTo(known.get("byDeviations"));
    if (log.startsWith("receipt")) {
      new Models(stack.api(), log, note -> {}).deployDiagram(name, file.getBytes(UTF_8), "");
      stack.rig().deploy(log, "{process: " + log + ", endAfter: 1 day}");
      Rig.await("all to end", () -> stack.rig().summary(log).path("running").asInt(-1) == 0);
      JsonNode found = stack.api().get(route + "/conformance");
      for (String count : List.of("instances", "conforming", "deviations")) {
        assertThat(found.path(count)).as(count).isEqualTo(known.get(count));
      }
    }
  }
}
