package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator is told of an injected file, and of a monitor with many instances. */
@SharedServer
@Tag(Browsing.TAG)
class InjectionIT {
  private static final String FAILING =
      "monitor Tried { integer n; action onload() { n := 1 / n; on wait(9999.0) {} } }";

  /** Instances 0 to 229 in the main context, and 230 to 249 in another. */
  private static final String MANY =
      """
      monitor Tried {
        integer n;
        action onload() {
          context other := context("other");
          while n < 230 { spawn idle(); n := n + 1; }
          while n < 250 { spawn idle() to other; n := n + 1; }
        }
        action idle() { on wait(9999.0) {} }
      }
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;
  @TempDir private Path folder;

  InjectionIT(Stack stack) {
    this.stack = stack;
  }

  @AfterEach
  void deleteTheMonitor() {
    stack.run("monitors", "delete", "Tried");
  }

  @Test
  void aMonitorThatFailsInOnloadIsNoSuccessInTheApiOrTheCommand() throws IOException {
    JsonNode answer = inject(FAILING);
    Stack.Ran ran = stack.run("deploy", file(FAILING));

    Assertions.assertThat(answer.at("/failures/0/error").asText()).startsWith("tried.mon:1:");
    Assertions.assertThat(ran.status()).isOne();
    Assertions.assertThat(ran.err()).contains("Tried failed and is not running: tried.mon:1:");
    Assertions.assertThat(ran.out()).doesNotContain("is injected");
  }

  @Test
  void norIsItOnThePage() throws IOException {
    Page page = BROWSER.open(stack.rig().server().api(), "/operations/monitors");
    page.getByLabel("Monitors in EPL").setInputFiles(file(FAILING));
    button(page, "Inject").click();

    assertThat(page.locator("#outcome")).containsText("Tried failed and is not running");
    assertThat(page.locator("#outcome")).not().hasClass(Pattern.compile("good"));
  }

  @Test
  void aMonitorThatEndsAtOnceGetsAWarningAndOneThatRunsOrTypesAloneGetNone() {
    JsonNode ended = inject("monitor Tried { action onload() { die; } }");

    Assertions.assertThat(ended.path("warning").asText()).contains("Tried has ended already");
    Assertions.assertThat(ended.path("failures")).isEmpty();
    Assertions.assertThat(inject(MANY).hasNonNull("warning")).isFalse();
    Assertions.assertThat(inject("event TypeAlone {}").hasNonNull("warning")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF \r\n", "// monitor M {}", "package nothing;"})
  void aFileThatDeclaresNothingIsRefused(String text) throws IOException {
    HttpResponse<String> answer = stack.post("/api/monitors", text);

    Assertions.assertThat(answer.statusCode()).isEqualTo(400);
    Assertions.assertThat(answer.body()).contains("Expected a monitor or an event type");
    Assertions.assertThat(stack.run("deploy", file(text)).status()).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20})
  void theApisPagesHoldEachInstanceOnce(int limit) {
    inject(MANY);
    List<JsonNode> items = stack.api().list("/api/monitors/Tried/instances?limit=" + limit, 99);

    Assertions.assertThat(items.stream().flatMap(item -> item.findValuesAsText("n").stream()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 250).mapToObj(Integer::toString).toList());
  }

  @Test
  void theCommandAndThePageReachTheLastInstance() {
    inject(MANY);
    Assertions.assertThat(stack.run("monitors", "inspect", "Tried").done())
        .contains("instance 230 of 230", "n = 229", "n = 249");
    Assertions.assertThat(stack.run("monitors", "inspect", "Tried", "--limit", 120).err())
        .contains("raise --limit");

    Page page = BROWSER.open(stack.rig().server().api(), "/operations/monitors/Tried");
    link(page, "Next page").click();
    assertThat(page.getByText("Showing 101 to 200")).isVisible();
    link(page, "Next page").click();
    assertThat(page.locator("main")).containsText("229");
    assertThat(link(page, "Next page")).hasCount(0);
  }

  private JsonNode inject(String text) {
    return stack
        .api()
        .post("/api/monitors?file=tried.mon", "text/plain", BodyPublishers.ofString(text));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("tried.mon"), text);
  }
}
