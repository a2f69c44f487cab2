package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The pages of a process, as a manager uses them. */
@SharedServer
@Tag(Browsing.TAG)
class PagesIT {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final String MODEL =
      """
      process: %1$s
      fields: {price: decimal, shop: string}
      events: {Sold: , Sent: }
      metrics:
        price: {type: decimal, set: {any: event.price}}
        shop: {type: string, set: {any: event.shop}}
      stopwatches: {toSend: {start: [Sold], stop: [Sent]}}
      triggers:
        late: {when: Sold() -> (wait(2 days) and not Sent()), alert: "{instance} of {shop} is late"}
      kpis:
        takings: {title: Takings %2$s, sum: price, by: [shop], target: 2000, better: higher}
        sales: {title: Sales, count: instances, by: [shop], period: last 7 days}
        price: {title: Price, avg: price, ranges: [{below: 1000, status: good}, {status: warning}]}
        again: {title: Again, is: takings}
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int processes;

  private final String process = "pages-" + ++processes;
  private final Stack stack;

  PagesIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void sellOne() {
    stack.rig().deploy(process, MODEL.formatted(process, SCRIPT));
    stack.send(sold("A-1", 1200, "North"));
  }

  @Test
  void anEventSentOverJmsChangesAnOpenDashboard() {
    Page page = open("");
    assertThat(page.locator("#kpi-takings .value")).hasText("1,200");
    assertThat(page.locator("#kpi-takings")).containsText("Off target");

    stack.send(sold("A-2", 1000, "South"));

    assertThat(page.locator("#kpi-takings .value")).hasText("2,200");
    assertThat(page.locator("#kpi-takings"))
        .containsText(Pattern.compile("On target[\\s\\S]*South"));
  }

  @Test
  void aPageSaysWhenTheServerIsOutOfReach() {
    Page page = open("");

    page.context().setOffline(true);
    assertThat(page.locator("#stale")).containsText("out of reach");

    page.context().setOffline(false);
    assertThat(page.locator("#stale")).isHidden();
  }

  @Test
  void aNumberABarAndAPointLeadToAsManyInstancesAsTheySay() {
    stack.send(
        IntStream.range(0, 70)
            .mapToObj(n -> sold("S" + n, 1, "South").at(daysAgo(n < 60 ? 3 : 9)))
            .toArray());
    Page page = open("");
    assertThat(page.locator("#kpi-sales .change"))
        .containsText("from 10 at this point of the 7 days before");

    follow(page, page.locator("#kpi-sales .value"), "61", 61);
    follow(page, page.locator("#kpi-sales .bars .line").first(), "60", 60);
    page.locator("#kpi-sales .chart").click();
    assertThat(page.locator("#count")).hasText("60 of 71 instances");
    page.goBack();
    link(page, "All time").click();
    follow(page, page.locator("#kpi-sales .value"), "71", 71);
    page.locator("#kpi-sales h2 a").click();
    follow(page, page.locator("#points a").last(), "10", 10);
  }

  @Test
  void theOverviewShowsALimitedViewerTheirProcessAndLeadsToItsInstances() {
    Page page = BROWSER.open(stack.user("manager", "viewer", process), "/");

    assertThat(page.locator(".process")).hasCount(1);
    assertThat(page.locator(".process")).containsText("Off target");
    assertThat(link(page, "Operations")).hasCount(0);
    follow(page, page.locator(".process .pairs dd a").first(), "1,200", 1);
  }

  @Test
  void instancesAreFilteredSortedAndExported() throws IOException {
    stack.send(sold("cheap", 5, "South"), sold("dear", 3000, "South"));
    Page page = open("/instances");

    page.getByText("Add a filter").click();
    page.getByLabel("Filter by").selectOption("value:price");
    page.getByLabel("Comparison").selectOption(">=");
    page.getByLabel("Compared with").fill("1,000");
    button(page, "Filter").click();
    assertThat(page.locator("#count")).hasText("2 of 3 instances");
    link(page, "Price").click();

    assertThat(page.locator("tbody th")).hasText(new String[] {"dear", "A-1"});
    Path export = page.waitForDownload(() -> link(page, "Export as CSV").click()).path();
    Assertions.assertThat(Files.readString(export)).contains("dear", "A-1").doesNotContain("cheap");
  }

  @Test
  void aSearchLeadsToAnInstanceWithWhatItWaitsFor() {
    stack.send(sold("2026/17 B", 19, "South"));
    Page page = open("/instances");

    page.getByLabel("Search by ID").fill("17 b");
    assertThat(page.locator("tbody tr")).hasCount(1);
    page.locator("tbody a").click();

    assertThat(page.locator("h1")).hasText("2026/17 B");
    assertThat(page.locator(".timeline")).containsText("Sold");
    assertThat(page.locator("#values")).containsText("19");
    assertThat(page.locator("#stopwatches")).containsText("To send");
    assertThat(page.locator("#deadlines")).containsText("in 2 d");
  }

  @Test
  void anAlertIsAcknowledgedInTheInboxAndAMailAddressSubscribed() {
    stack.send(sold("B", 1, "South").at(daysAgo(3)));
    Page page = BROWSER.open(stack.user("desk", "editor", process), "/alerts");

    assertThat(page.locator(".entries")).containsText("B of South is late");
    button(page, "Acknowledge").click();
    assertThat(page.locator("#live")).containsText("no open alerts");

    link(page, "Subscriptions").click();
    page.getByLabel("Mail address").fill("desk@example.org");
    button(page, "Subscribe").click();
    assertThat(page.locator(".entries")).containsText("desk@example.org");
    button(page, "Unsubscribe").click();
    assertThat(page.locator(".entries")).hasCount(0);
  }

  @Test
  void aKpiFromTheEditorGetsItsHistoryWithProgressAndSurvivesTheNextModel() throws SQLException {
    stack.send(sold("B", 100, "South"), sold("C", 300, "South"));
    Page page = open("/editor");

    page.getByLabel("Title").fill("Southern price");
    page.locator("[name=function]").selectOption("avg");
    page.locator("[name=column]").selectOption("shop");
    page.getByLabel("Compared with").fill("South");
    button(page, "Add").click();
    assertThat(page.locator("#preview .value")).hasText("200");
    try (Connection held = stack.stall("UPDATE ON generation", "NEW.built > 0")) {
      button(page, "Save").click();
      assertThat(page.locator("#live")).containsText("0 of 3 instances so far");
      assertThat(page.locator("#live progress")).isVisible();
    }
    assertThat(page.locator("#live #kpi-southern_price .value")).hasText("200");

    stack.rig().deploy(process, MODEL.formatted(process, "anew"));
    assertThat(page.locator("#kpi-takings h2")).hasText("Takings anew");
    assertThat(page.locator("#kpi-southern_price .value")).hasText("200");
    stack.run("verify", "--process", process).done();
  }

  @Test
  void aChangedTargetHoldsAtOnceAndCanBeTakenBack() {
    Page page = open("/kpis/takings");

    link(page, "Change the target").click();
    page.locator("[name=limit]").fill("1,000");
    assertThat(page.locator("#preview")).containsText("At risk");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-takings")).containsText("At risk");
    Assertions.assertThat(stack.rig().summary(process).path("version").asInt()).isOne();
    page.navigate("/processes/" + process + "/editor?kpi=takings");
    button(page, "Go back to the model's target").click();
    assertThat(page.locator("#live #kpi-takings")).containsText("Off target");
  }

  @Test
  void theEditorKeepsRangesThatItCannotShowAndTakesAnUpperBoundAsMet() {
    Page page = open("/editor?kpi=price");

    page.locator("[name=alert]").selectOption("warning");
    button(page, "Save").click();
    assertThat(page.locator("#live #kpi-price")).containsText("At risk");

    page.navigate("/processes/" + process + "/editor?kpi=price");
    page.locator("[name=target]").fill("1,200");
    page.locator("[name=better]").selectOption("lower");
    page.locator("[name=limit]").fill("1,500");
    button(page, "Save").click();
    assertThat(page.locator("#live #kpi-price")).containsText("On target");
  }

  @Test
  void theKeyboardStaysOnItsLinkWhileThePageUpdates() {
    Page page = open("");
    Locator secondOfTwoAlike = page.locator("#kpi-again .parts a");
    secondOfTwoAlike.focus();

    stack.send(sold("A-2", 1000, "South"));

    assertThat(secondOfTwoAlike).containsText("2,200");
    assertThat(secondOfTwoAlike).isFocused();
  }

  @Test
  void aScriptInAnIdAnActivityAFieldOrATitleStaysText() {
    stack.send(sold(SCRIPT, 1, SCRIPT).with("activity", SCRIPT).at(daysAgo(3)));
    Page page = open("");
    assertThat(page.locator("#kpi-takings h2")).hasText("Takings " + SCRIPT);

    for (String route :
        List.of(
            "/kpis/takings",
            "/editor?kpi=takings",
            "/map",
            "/instances?kpi=takings",
            "/instances?search=script")) {
      page.navigate("/processes/" + process + route);
      assertThat(page.locator("main")).containsText(SCRIPT);
    }
    page.locator("tbody a").click();
    assertThat(page.locator("h1")).hasText(SCRIPT);
    assertThat(page.locator(".timeline")).containsText(SCRIPT);
    page.navigate("/alerts?process=" + process);
    assertThat(page.locator(".entries")).containsText(SCRIPT + " of " + SCRIPT);
  }

  /** Clicks a number, checks the list behind it, and goes back. */
  private static void follow(Page page, Locator number, String text, int count) {
    assertThat(number).containsText(text);
    number.click();
    assertThat(page.locator("#count"))
        .hasText(Pattern.compile("^" + count + " of \\d+ instances?$"));
    page.goBack();
  }

  private Sample sold(String instance, int price, String shop) {
    return event(process, instance, "Sold")
        .data("{'price': " + price + ", 'shop': '" + shop + "'}");
  }

  private static Instant daysAgo(int days) {
    return Instant.now().minus(Duration.ofDays(days));
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + process + route);
  }
}
