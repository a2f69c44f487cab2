package dev.procession.ear.logs;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/**
 * The incident log of Amaral, Fantinato and Peres (doi:10.24432/C57S4H) under the example model,
 * against KPIs that a separate program computed.
 */
@SharedServer
class IncidentLogIT {
  private static final String LOG = "logs/uci_incidents.zip";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d/M/uuuu HH:mm");

  private final Stack stack;

  IncidentLogIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void importedItGivesTheKnownKpis() throws IOException {
    stack
        .run(
            "import",
            TestData.external(LOG),
            "--process=" + deploy("incidents-imported"),
            "--instance=number",
            "--type=incident_state",
            "--time=sys_updated_at",
            "--missing=?")
        .done();
    assertKnownKpis("incidents-imported");
  }

  @Test
  void sentOverJmsShuffledAndWithATenthTwiceItGivesTheSame() throws IOException {
    List<Sample> rows = rows(deploy("incidents-shuffled"));
    Random random = new Random(1);
    Collections.shuffle(rows, random);
    int tenth = rows.size() / 10;
    rows.addAll(List.copyOf(rows.subList(0, tenth)));
    Collections.shuffle(rows, random);
    long duplicates = stack.count("duplicates");
    send(rows);
    assertKnownKpis("incidents-shuffled");
    assertThat(stack.count("duplicates")).isEqualTo(duplicates + tenth);
    stack.run("verify", "--process", "incidents-shuffled").done();
  }

  /** Each message is an array of 25 events, which spares the broker most of its work. */
  private void send(List<Sample> rows) {
    stack.send(Lists.partition(rows, 25).toArray());
  }

  private String deploy(String process) throws IOException {
    String model = Files.readString(TestData.inProject("examples/incidents.yaml"));
    stack.rig().deploy(process, model.replace("process: incidents", "process: " + process));
    return process;
  }

  private void assertKnownKpis(String process) throws IOException {
    assertThat(stack.rig().summary(process).path("events").asInt()).isEqualTo(141_712);
    JsonNode known = JSON.readTree(TestData.external("logs/incident-kpis.json").toFile());
    for (Map.Entry<String, JsonNode> kpi : known.properties()) {
      String name = kpi.getKey();
      double expected = kpi.getValue().path("value").asDouble();
      double found = stack.kpi(process, name).path("value").asDouble();
      if (name.equals("slowResolve")) {
        assertThat(found).as(name).isCloseTo(expected, withinPercentage(1));
      } else {
        assertThat(found).as(name).isCloseTo(expected, within(0.0005));
      }
      for (Map.Entry<String, JsonNode> group : kpi.getValue().path("byPriority").properties()) {
        JsonNode groups = stack.kpi(process, name + "?by=priority").path("groups");
        assertThat(groups.path(group.getKey()).asDouble())
            .as("%s of %s", name, group.getKey())
            .isCloseTo(group.getValue().asDouble(), within(0.0005));
      }
    }
    assertThat(stack.api().list("/api/alerts?status=open&process=" + process, 10)).isEmpty();
    List<JsonNode> alerts =
        stack.api().list("/api/alerts?limit=10000&status=resolved&process=" + process, 10_000);
    assertThat(alerts).hasSize(known.at("/overdueIncidents/value").asInt());
    assertThat(alerts).allMatch(alert -> alert.path("history").asBoolean(), "notifies nobody");
    Map<String, JsonNode> months = new HashMap<>();
    for (JsonNode month : stack.kpi(process, "incidents?step=month&to=2017-03-01").path("series")) {
      months.put(month.path("start").asText().substring(0, 7), month.path("value"));
    }
    assertThat(JSON.<JsonNode>valueToTree(months)).isEqualTo(known.at("/incidents/byMonth"));
  }

  /** Reads the file without the product's importer. It has no quotes. */
  private static List<Sample> rows(String process) throws IOException {
    List<String> lines;
    try (ZipFile zip = new ZipFile(TestData.external(LOG).toFile())) {
      byte[] csv = zip.getInputStream(zip.entries().nextElement()).readAllBytes();
      lines = new String(csv, UTF_8).lines().toList();
    }
    List<String> columns = List.of(lines.get(0).split(","));
    Map<String, Integer> counts = new HashMap<>();
    List<Sample> rows = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(",");
      Map<String, String> data = new HashMap<>();
      for (String field : List.of("priority", "made_sla", "reassignment_count")) {
        data.put(field, cells[columns.indexOf(field)]);
      }
      Instant time =
          LocalDateTime.parse(cells[columns.indexOf("sys_updated_at")], TIME)
              .toInstant(ZoneOffset.UTC);
      String instance = cells[columns.indexOf("number")];
      Sample event = event(process, instance, cells[columns.indexOf("incident_state")]);
      rows.add(
          event
              .at(time)
              .with("data", data)
              .with("instanceseq", counts.merge(instance, 1, Integer::sum)));
    }
    return rows;
  }
}
