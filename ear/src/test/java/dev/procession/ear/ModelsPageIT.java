package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Models page, in a browser. */
@SharedServer
@Tag(Browsing.TAG)
class ModelsPageIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private static final String PARKING = "fields: {size: integer}";
  private static int processes;

  /** It sorts onto the first page of processes. */
  private final String process = "0-models-" + ++processes;

  private final String route = "/api/processes/" + process;
  private final Stack stack;

  ModelsPageIT(Stack stack) {
    this.stack = stack;
  }

  @AfterEach
  void leaveNothingParked() {
    stack.api().delete(route + "?confirm=" + process);
  }

  @Test
  void deployingARetentionAgainSaysWhatWouldGoAndANoKeepsIt() {
    deploy("retention: 30 days");
    deploy("");
    stack.send(event(process, "old", "Done").with("ends", true).at("2001-01-01T00:00:00Z"));
    Page page = open();
    page.evaluate(
        "() => { window.confirm = (question) => { document.title = question; return false; }; }");

    button(page, "Deploy again").click();
    page.waitForFunction("() => document.title.includes('removes 1 instance')");
    assertThat(stack.rig().summary(process).path("version").asInt()).isEqualTo(2);

    page.reload();
    button(page, "Deploy again").click();
    assertThat(outcome(page)).containsText("Version 1 is deployed again, as version 3");
    Rig.await("the expiry", () -> stack.rig().summary(process).path("instances").asInt() == 0);
  }

  @Test
  void aStalePageDeploysNothing() {
    deploy("title: One");
    deploy("title: Two");
    Page page = open();
    page.route("**/operations/models**", request -> request.abort());
    deploy("title: Three");

    button(page, "Deploy again").click();

    assertThat(outcome(page)).containsText("has changed meanwhile");
    assertThat(stack.rig().summary(process).path("title").asText()).isEqualTo("Three");
  }

  @Test
  void aModelThatParksInstancesOrDropsAnEditedKpiGetsNoGreenMessage() {
    deploy("counters: {ticks: {add: [any]}}");
    stack
        .api()
        .put(route + "/kpi-edits/work", "application/json", Stack.json(Map.of("sum", "ticks")));
    stack.send(event(process, "a", "Tick").data("{'size': 'large'}"));
    Page page = open();

    upload(page, PARKING);

    assertThat(outcome(page)).hasClass("notice warning");
    assertThat(outcome(page)).containsText("parks 1 of 1 instance");
    assertThat(outcome(page)).containsText("'work'");
    link(page, "See the parked instances").click();
    assertThat(link(page, "a")).isVisible();
  }

  @Test
  void aBuildThatEndsAfterTheAnswerStillTellsWhatItParked() throws SQLException {
    stack.send(event(process, "a", "Tick").data("{'size': 'large'}"));
    Page page = open();

    try (Connection stall = stack.stall("UPDATE ON generation", "NEW.built > 0")) {
      upload(page, PARKING);
      assertThat(outcome(page)).hasClass("notice warning");
      assertThat(outcome(page)).containsText("comes into force once");
    }

    assertThat(page.locator("#live .badge.warning")).hasText("In force");
    assertThat(page.locator("#live li .notice"))
        .containsText("The first, 'a', fails at fields.size");
  }

  @Test
  void versionsBeyondTheTenthAreOnTheNextPages() {
    IntStream.rangeClosed(1, 21).forEach(number -> deploy("title: Number " + number));
    Page page = BROWSER.open(stack.rig().server().api(), "/operations/models");

    link(page, "Older versions").first().click();
    assertThat(link(page, "Version 11")).isVisible();
    link(page, "Next page").click();
    assertThat(link(page, "Version 1")).isVisible();
    button(page, "Deploy again").click();

    assertThat(link(page, "Version 22")).isVisible();
    assertThat(stack.rig().summary(process).path("title").asText()).isEqualTo("Number 1");
  }

  @Test
  void aDiagramIsUploadedAnotherOfItsProcessesIsChosenAndItIsRemoved() {
    deploy("title: One");
    Page page = open();
    page.getByLabel("A diagram in BPMN 2.0")
        .setInputFiles(
            new FilePayload("a b.bpmn", "text/xml", DiagramDeploymentIT.TWO.getBytes(UTF_8)));
    button(page, "Upload").click();
    assertThat(page.locator("#live li").first()).containsText("Diagram: Sales, from a b.bpmn");

    button(page, "Use “buyer” instead").click();
    assertThat(page.locator("#live li").first()).containsText("Diagram: buyer");
    button(page, "Remove the diagram").click();
    assertThat(outcome(page)).containsText("The diagram is removed, in version 4");
  }

  private Page open() {
    return BROWSER.open(stack.rig().server().api(), "/operations/models?process=" + process);
  }

  private static Locator outcome(Page page) {
    return page.locator("#outcome");
  }

  private void upload(Page page, String rest) {
    page.getByLabel("A model in YAML")
        .setInputFiles(new FilePayload("model.yaml", "text/plain", model(rest).getBytes(UTF_8)));
    button(page, "Deploy").click();
  }

  private void deploy(String rest) {
    stack.rig().deploy(process, model(rest));
  }

  private String model(String rest) {
    return "process: " + process + "\n" + rest;
  }
}
