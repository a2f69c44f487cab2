package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How diagrams get into model versions: by the API, by the commands and from an engine. */
@SharedServer
class DiagramDeploymentIT {
  static final String TWO =
      """
      <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
        <process id="sales" name="Sales"><task id="a" name="Offer"/><task id="b" name="Sell"/></process>
        <process id="buyer"><task id="c" name="Buy"/></process>
      </definitions>
      """;

  private static int processes;

  private final String process = "diagram-" + ++processes;
  private final String route = "/api/processes/" + process;
  private final String yaml = "process: " + process + "\ntitle: Mine\n";
  private final Stack stack;

  DiagramDeploymentIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void aDiagramNeedsNoYamlAndEachKeepsTheOther() {
    stack.send(event(process, "a", "Offer"));
    JsonNode first = upload("?file=sales.bpmn");

    assertThat(first.at("/diagram/bpmnProcess/name").asText()).isEqualTo("Sales");
    assertThat(first.at("/diagram/others/0/id").asText()).isEqualTo("buyer");
    assertThat(get("/model").statusCode()).isEqualTo(404);
    assertThat(get("/diagram").body()).isEqualTo(TWO);
    assertThat(get("/diagram").headers().firstValue("Content-Disposition"))
        .hasValue("attachment; filename*=UTF-8''sales.bpmn");
    assertThat(upload("").path("version").asInt()).isEqualTo(1);

    assertThat(put("/model", yaml, "If-None-Match", "*").statusCode()).isBetween(200, 202);
    assertThat(put("/model", yaml, "If-None-Match", "*").statusCode()).isEqualTo(412);
    stack
        .api()
        .put(route + "/kpi-edits/n", "application/json", Stack.json(Map.of("count", "instances")));
    stack.api().post(route + "/diagram/choose?bpmnProcess=buyer");
    stack.rig().awaitApplied();

    assertThat(versions())
        .containsExactly("4 yaml buyer", "3 yaml sales", "2 yaml sales", "1 sales");
    assertThat(stack.rig().kpi(process, "n").intValue()).isEqualTo(1);
  }

  @Test
  void anEarlierVersionComesBackWithItsYamlAndItsDiagram() {
    upload("");
    stack.rig().deploy(process, yaml);
    stack.api().delete(route + "/diagram");
    assertThat(get("/diagram").statusCode()).isEqualTo(404);
    assertThat(get("/versions/2/diagram").body()).isEqualTo(TWO);

    stack.api().post(route + "/versions/1/deploy");
    stack.api().post(route + "/versions/3/deploy");

    assertThat(versions())
        .containsExactly("5 yaml", "4 sales", "3 yaml", "2 yaml sales", "1 sales");
  }

  @Test
  void theCommandGivesADiagramToTheModelBesideIt(@TempDir Path folder) throws IOException {
    Path diagram = Files.writeString(folder.resolve("d.bpmn"), TWO);
    Path model = Files.writeString(folder.resolve("m.yaml"), yaml);

    assertThat(stack.run("deploy", diagram, model).done())
        .contains("Version 2 of " + process, "'Sales' (sales) in d.bpmn", "also has 'buyer'");
    stack.run("deploy", diagram, "--process", process, "--bpmn-process", "Buyer").done();
    assertThat(stack.run("versions", process).done()).contains("YAML, 'buyer' in d.bpmn");
  }

  @Test
  void aBadFileAnUnknownChoiceOrAStaleTagDeploysNothing() {
    assertThat(put("/diagram", "<html/>", "Accept", "*/*").body()).contains("400", "<definitions>");
    assertThat(put("/diagram?bpmnProcess=x", TWO, "Accept", "*/*").body())
        .contains("400", "'Sales' (sales), 'buyer'");
    assertThat(put("/diagram", TWO, "If-Match", "\"old\"").statusCode()).isEqualTo(412);
    assertThat(get("").statusCode()).isEqualTo(404);
  }

  @Test
  void whoeverDeploysAFlawedDiagramIsWarned(@TempDir Path folder) throws IOException {
    String loose = "<sequenceFlow id='f' sourceRef='a' targetRef='gone'/><boundaryEvent id='t'/>";
    Path diagram =
        Files.writeString(folder.resolve("d.bpmn"), TWO.replaceFirst("<task", loose + "<task"));
    Path model =
        Files.writeString(folder.resolve("m.yaml"), yaml + "diagram: {activities: {Sold: Sel}}");

    assertThat(stack.run("deploy", diagram, model).done())
        .contains("Warning: The check leaves out 'f' and 1 more", "maps 'Sold' to 'Sel', which");
  }

  @Test
  void definitionsWaitForTheFirstInstanceAndABatchMakesOneVersion() {
    stack.send(definition(2));
    assertThat(get("").statusCode()).isEqualTo(404);
    stack.send(event(process, "a", "Offer"));
    assertThat(versions()).containsExactly("1 d2");

    List<Sample> many = IntStream.rangeClosed(1, 52).mapToObj(n -> definition(53 - n)).toList();
    stack.sendOneByOne(many, many);

    assertThat(versions())
        .containsExactly(
            IntStream.rangeClosed(3, 52).mapToObj(n -> "d" + n).collect(joining(" ", "2 ", "")),
            "1 d2");
    assertThat(stack.rig().summary(process).path("events").asInt()).isEqualTo(1);
    Rig.await("version 2 to be in force", () -> get("/diagram?definition=d3").statusCode() == 200);
    assertThat(get("/diagram?definition=d3").body()).isEqualTo(TWO);
  }

  @Test
  void definitionsComeIntoForceOnceTheUploadIsRemovedAndGoWithTheProcess() {
    upload("");
    stack.send(definition(1));
    assertThat(versions()).containsExactly("1 sales");
    stack.api().delete(route + "/diagram");
    assertThat(versions()).containsExactly("2 d1", "1 sales");

    stack.api().delete(route + "?confirm=" + process);
    stack.send(event(process, "a", "Offer"));
    assertThat(versions()).isEmpty();
  }

  @Test
  void aBadDefinitionIsRejectedAloneWithItsReason() {
    Sample bad = definition(1).data("{'version': 1, 'xml': '<html/>'}");
    stack.send(List.of(bad, event(process, "a", "Offer")));

    assertThat(stack.rig().summary(process).path("instances").asInt()).isEqualTo(1);
    assertThat(stack.api().get("/api/rejected").toString())
        .contains("The definition 'd1': Expected BPMN 2.0");
    assertThat(stack.post("/api/events", bad).statusCode()).isEqualTo(400);
    stack.api().delete(route + "?confirm=" + process);
  }

  private Sample definition(int version) {
    String file = Base64.getEncoder().encodeToString(TWO.getBytes(UTF_8));
    return event(process, "", "ProcessDeployed")
        .without("subject")
        .with("definition", "d" + version)
        .data("{'version': %d, 'base64': '%s'}".formatted(version, file));
  }

  /** Each as its number, whether it has YAML, and its diagrams. */
  private List<String> versions() {
    List<String> lines = new ArrayList<>();
    for (JsonNode version : stack.api().list(route + "/versions", 100)) {
      List<String> words = new ArrayList<>(List.of(version.path("version").asText()));
      words.add(version.path("hasModel").asBoolean() ? "yaml" : "");
      words.add(version.at("/diagram/bpmnProcess/id").asText());
      words.addAll(version.path("definitions").findValuesAsText("id"));
      lines.add(words.stream().filter(word -> !word.isEmpty()).collect(joining(" ")));
    }
    return lines;
  }

  private JsonNode upload(String query) {
    return stack.api().put(route + "/diagram" + query, "text/xml", BodyPublishers.ofString(TWO));
  }

  private HttpResponse<String> get(String rest) {
    return stack.call(stack.request(route + rest));
  }

  private HttpResponse<String> put(String rest, String body, String header, String value) {
    return stack.call(
        stack.request(route + rest).header(header, value).PUT(BodyPublishers.ofString(body)));
  }
}
