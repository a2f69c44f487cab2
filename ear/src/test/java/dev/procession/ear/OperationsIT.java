package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.bench.rig.Producer;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The pages of an admin. */
@SharedServer
@Tag(Browsing.TAG)
class OperationsIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;
  @TempDir private Path folder;

  OperationsIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void theHealthPageShowsABacklogAndSaysThatTheServerIsBehind() throws SQLException {
    Page page = open("/operations");

    try (Connection held = stack.rig().lock("instance");
        Producer producer = stack.producer()) {
      IntStream.range(0, 3000)
          .forEach(n -> producer.send(event("held", "i" + n, "A").toString(), null));
      producer.commit();

      assertThat(page.locator("#live")).containsText("The server is behind");
      assertThat(page.locator(".pairs")).containsText("work request");
    }
    assertThat(page.locator("#freshness")).containsText("Live");
  }

  @Test
  void anUploadedLogGetsADashboardWithNoModelAndItsBadRowIsNamed() throws IOException {
    Page page = open("/operations/import");

    page.getByLabel("File")
        .setInputFiles(
            file(
                "log.csv",
                """
                Case ID;Activity;Timestamp
                1;Open;2026-03-02 09:00:00
                1;Close;2026-03-04 09:00:00
                2;Open;2026-03-03 09:00:00
                2;Close;never
                """));
    page.locator("[name=process]").fill("uploaded");
    button(page, "Import").click();
    assertThat(page.locator("#report")).containsText("Line 5");
    link(page, "Open the dashboard").click();

    assertThat(page.locator(".tile h2"))
        .containsText(new String[] {"started", "between", "Median"});
    assertThat(page.locator(".bars").first()).containsText("2 d");
    assertThat(page.locator(".tile .value")).hasText(new String[] {"2", "1 at the peak", "1 d"});
    page.locator(".tile .value").nth(1).click();
    assertThat(page.locator("#count")).hasText("1 of 2 instances");
  }

  @Test
  void aModelIsUploadedAndAParkedInstanceAndARejectedMessageAreRepaired() throws IOException {
    Page page = open("/operations/models");
    String model =
        "process: mended\nfields: {n: integer}\nmetrics: {n: {type: integer, set: {any: event.n}}}";
    page.getByLabel("A model in YAML").setInputFiles(file("model.yaml", model));
    button(page, "Deploy").click();
    assertThat(page.locator("#outcome")).containsText("version 1");
    stack.send(event("mended", "to-mend", "A").data("{'n': 'many'}"), "no event");

    link(page, "Repairs").click();
    page.locator("#rejected a").first().click();
    page.getByLabel("Its body").fill(event("mended", "taken-in", "A").toString());
    button(page, "Send it on as written here").click();
    link(page, "to-mend").click();
    page.getByText("Replace the event").click();
    page.locator("textarea").fill(page.locator("textarea").inputValue().replace("\"many\"", "7"));
    button(page, "Replace").click();

    assertThat(page.locator("#values")).containsText("7");
    Assertions.assertThat(stack.instance("mended", "taken-in").path("events").asInt()).isOne();
  }

  @Test
  void aMonitorIsInjectedInspectedAndDeleted() throws IOException {
    Page page = open("/operations/monitors");
    String source = "monitor Paged { integer n := 42; action onload() { on wait(9999.0) {} } }";

    page.getByLabel("Monitors in EPL").setInputFiles(file("paged.mon", source));
    button(page, "Inject").click();
    link(page, "Paged").click();
    assertThat(page.locator(".pairs")).containsText("42");
    page.goBack();
    page.locator("#monitors li:has-text('Paged') button").click();

    assertThat(link(page, "Paged")).hasCount(0);
  }

  @Test
  void aNewUserSignsInMakesATokenAndChangesTheirPassword() {
    Page admin = open("/users");
    admin.locator("[name=name]").fill("newcomer");
    admin.getByLabel("Password").fill("first-password");
    button(admin, "Add").click();
    link(admin, "newcomer").click();
    admin.locator("[name=role]").selectOption("editor");
    button(admin, "Save").click();
    assertThat(admin.locator("#outcome")).containsText("saved");

    Page page = BROWSER.open(newcomer("first-password"), "/account");
    page.getByLabel("What it is for").fill("reports");
    button(page, "Make a token").click();
    assertThat(page.locator("#outcome")).containsText("Copy the token");
    page.getByLabel("Current password").fill("first-password");
    page.getByLabel("New password").fill("second-password");
    button(page, "Change it").click();

    assertThat(button(page, "Sign in")).isVisible();
    JsonNode account = new Api(newcomer("second-password")).get("/api/account");
    Assertions.assertThat(account.path("role").asText()).isEqualTo("editor");
  }

  private Endpoint newcomer(String password) {
    return new Endpoint(stack.rig().server().api().address(), "newcomer", password);
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), route);
  }
}
