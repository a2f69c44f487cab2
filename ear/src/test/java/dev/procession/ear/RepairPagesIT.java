package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The instance A is parked at its event "first", and will be again at "second". */
@SharedServer
@Tag(Browsing.TAG)
class RepairPagesIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static final String MODEL =
      """
      process: %s
      fields: {n: integer}
      metrics: {sum: {type: integer, initial: 0, set: {any: sum + event.n}}}
      """;
  private static int processes;

  /** The digit sorts it before the parked instances that other tests leave. */
  private final String process = "0-repair-page-" + ++processes;

  private final String address = "/processes/" + process + "/instances/A";
  private final Stack stack;

  RepairPagesIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void park() {
    stack.rig().deploy(process, MODEL.formatted(process));
    stack.send(bad("A", "first", 1), bad("A", "second", 2));
  }

  @AfterEach
  void delete() {
    stack.run("delete", process, "--confirm", process).done();
  }

  @Test
  void aStaleTabReplacesSkipsAndRetriesNothingOnceAnotherEventParksTheInstance() {
    Page stale = open(address);
    Page other = tabBeside(stale, address);
    replace(other, "1");
    assertThat(other.locator("#outcome.warning"))
        .containsText("A is parked again, at the event Count second");

    for (String action : List.of("Skip the event", "Retry")) {
      button(stale, action).click();
      assertRefused(stale, "has changed meanwhile");
    }
    replace(stale, "100");
    assertRefused(stale, "has changed meanwhile");

    assertThat(stack.instance(process, "A").at("/fault/id").asText()).isEqualTo("second");
    replace(other, "20");
    assertThat(other.locator("#outcome.good")).containsText("A is running");
    assertThat(stack.instance(process, "A").at("/values/sum").asInt()).isEqualTo(21);
  }

  @Test
  void aReplacementThatFailsAlikeMakesATabStaleAndALaterEventDoesNot() {
    Page stale = open(address);
    Page other = tabBeside(stale, address);
    replace(other, "\"many\",\"note\":\"checked\"");
    assertThat(other.locator("#outcome.warning")).containsText("at the event Count first");
    replace(stale, "1");
    assertRefused(stale, "has changed meanwhile");

    stack.send(bad("A", "third", 3));
    button(other, "Skip the event").click();

    assertThat(other.locator("#outcome.warning")).containsText("at the event Count second");
  }

  @Test
  void aRowOfTheListIsForTheEventThatItNamesAndSaysWhatCameOfItsRepair() {
    Page page = open("/operations/repairs");
    Page stale = tabBeside(page, "/operations/repairs");
    // As a tab that is hidden, it does not keep itself current.
    stale.route("**/operations/repairs", route -> route.abort());

    act(page, "Retry");
    assertThat(page.locator("#outcome.warning"))
        .containsText("parked again, at the event Count first");
    act(page, "Skip the event");
    assertThat(page.locator("#outcome.warning"))
        .containsText("parked again, at the event Count second");
    act(stale, "Skip the event");
    assertRefused(stale, "has changed meanwhile");
    act(page, "Skip the event");

    assertThat(page.locator("#outcome.good")).containsText("A is running");
  }

  @Test
  void aMessageThatIsRejectedAgainSaysWhyAndOneThatIsSettledMeanwhileIsNotSent() {
    stack.send(bad("B", "timeless", 1).at("never"));
    String message = "/operations/repairs/" + stack.api().get("/api/rejected").at("/items/0/id");
    Page stale = open(message);
    Page list = tabBeside(stale, "/operations/repairs");
    Locator row = list.locator("#rejected li").first();

    row.getByText("Retry").click();
    assertRefused(list, "rejected again: Expected");
    row.getByText("Skip").click();
    assertThat(list.locator("#outcome.good")).containsText("It was given up");
    stale.getByLabel("Its body").fill(bad("B", "timeless", 1).toString());
    button(stale, "Send it on as written here").click();

    assertRefused(stale, "already settled");
    stack.rig().awaitApplied();
    assertThat(stack.rig().summary(process).path("instances").asInt()).isOne();
  }

  @Test
  void eachListHasANextPageAndKeepsThePlaceOfTheOthers() {
    stack.send(IntStream.range(100, 150).mapToObj(n -> bad("P" + n, "first", 1)).toArray());
    stack.send(
        IntStream.range(0, 51).mapToObj(n -> bad("R", "r" + n, 1).at("never-" + n)).toArray());
    stack.run("parked", "retry", process, "P149");
    IntStream.range(0, 50).forEach(n -> stack.post("/api" + address + "/retry", ""));
    Page page = open("/operations/repairs");

    for (String list : List.of("parked", "rejected", "repairs")) {
      assertThat(page.locator("#" + list + " li")).hasCount(50);
      page.getByLabel("Pages of " + list).getByText("Next page").click();
      assertThat(page.getByLabel("Pages of " + list)).containsText("First page");
    }

    assertThat(page.locator("#parked li").first()).containsText("P149");
    assertThat(page.locator("#rejected li").first()).containsText("never-0");
    assertThat(page.locator("#repairs li").first()).containsText("P149");
    page.getByLabel("Pages of parked").getByText("First page").click();
    assertThat(page.locator("#parked li")).hasCount(50);
    assertThat(page.locator("#repairs li").first()).containsText("P149");
  }

  private Sample bad(String instance, String id, int second) {
    return event(process, instance, "Count")
        .with("id", id)
        .at("2026-01-05T08:00:0" + second + "Z")
        .data("{'n':'many'}");
  }

  private static void replace(Page page, String number) {
    page.getByText("Replace the event").click();
    Locator event = page.getByLabel("The event as it should be");
    event.fill(event.inputValue().replace("\"many\"", number));
    button(page, "Replace").click();
  }

  private void act(Page page, String action) {
    // A click waits for two frames, which a tab behind another may not draw between two polls.
    page.bringToFront();
    page.locator("#parked li:has-text('" + process + "')").getByText(action).click();
  }

  private static void assertRefused(Page page, String reason) {
    assertThat(page.locator("#outcome.bad:visible")).containsText(reason);
    button(page, "Close").click();
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), route);
  }

  private static Page tabBeside(Page page, String route) {
    Page tab = page.context().newPage();
    tab.onDialog(dialog -> dialog.accept());
    tab.navigate(route);
    return tab;
  }
}
