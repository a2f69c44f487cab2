package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Percentiles, periods and far-off dates, on the dashboard and in the API. */
@SharedServer
@Tag(Browsing.TAG)
class DashboardIT {
  private static final String MODEL =
      """
      process: %s
      zone: Europe/Berlin
      fields: {price: decimal, shop: string}
      events: {Sold: , Sent: }
      metrics:
        price: {type: decimal, set: {Sold: event.price}}
        shop: {type: string, set: {Sold: event.shop}}
      kpis:
        sales: {title: Sales, count: instances}
        open: {title: Open, count: open}
        usual: {title: Usual price, median: price, by: [shop], target: 100, better: higher}
        slow: {title: Slow, p90: span}
        twice: {title: Twice, is: 2 * usual}
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int processes;

  private final String process = "dashboard-" + ++processes;
  private final Stack stack;

  DashboardIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void sellTwo() {
    stack.rig().deploy(process, MODEL.formatted(process));
    stack.send(
        sold("A", 120, "North", "2025-03-03"),
        event(process, "A", "Sent").at("2025-03-03T12:00:01Z"),
        sold("B", 333, "North", "2025-03-10"),
        event(process, "B", "Sent").at("2025-03-11T09:59:59Z"));
  }

  @Test
  void percentilesInterpolateAndThePagesMarkThoseThatAreApproximate() {
    Assertions.assertThat(stack.rig().summary(process).at("/span/median").asInt())
        .isEqualTo(46_800);
    Assertions.assertThat(stack.rig().kpi(process, "slow")).isEqualByComparingTo("78479.2");
    Page page = open("");
    assertThat(page.locator("#kpi-usual .value")).hasText("226.5");

    stack.send(
        IntStream.range(0, 200)
            .mapToObj(n -> sold("S" + n, 700 + n, "South", "2025-03-05"))
            .toArray());

    assertThat(page.locator("#kpi-usual")).containsText("Approximate, within 1%");
    assertThat(page.locator("#kpi-usual .bars .amount")).hasText(new String[] {"799.5", "226.5"});
    assertThat(page.locator("#kpi-twice .value")).containsText("≈ 1,6");
    Assertions.assertThat(stack.kpi(process, "usual").path("approximate").asBoolean()).isTrue();
    stack.run("verify", "--process", process).done();
  }

  @Test
  void theSummaryFollowsThePeriodWhichSurvivesEveryWayBack() {
    Page page = open("");
    stack.send(sold("C", 1, "North", "2025-04-01"));
    page.getByText("Quarters").click();
    link(page, "Q1 2025").click();
    assertThat(page.locator("#summary dd").first()).hasText("2");
    assertThat(page.locator("#picked")).containsText("Q1 2025");
    page.locator("#kpi-sales h2 a").click();
    page.locator(".trail a").click();
    assertThat(page.locator("#picked")).containsText("Q1 2025");

    link(page, "Map").click();
    link(page, "Instances").click();
    link(page, "A").click();
    page.waitForURL("**/instances/A");
    page.locator(".trail a").first().click();
    assertThat(page.locator("#picked")).containsText("Q1 2025");
  }

  @Test
  void farOffInstancesCountButStayOutsideTheCharts() {
    stack.send(sold("early", 1, "x", "1970-01-01"), sold("late", 2, "x", "9999-12-31"));
    Page page = open("");

    assertThat(page.locator("#kpi-sales .value")).hasText("4");
    assertThat(page.locator("#kpi-sales figcaption")).containsText("By day from 3 Mar 2025");
    assertThat(page.locator("#kpi-open figcaption")).containsText("By day from 3 Mar 2025");
    page.locator("#kpi-sales h2 a").click();
    assertThat(page.locator("#points a")).hasCount(8);
    assertThat(page.locator(".outside a")).hasText(new String[] {"Jan 1970 (1)", "Dec 9999 (1)"});
    page.locator(".outside a").last().click();
    assertThat(page.locator("tbody th")).hasText("late");

    JsonNode byDay = stack.kpi(process, "sales?step=day");
    Assertions.assertThat(byDay.path("series")).hasSize(8);
    Assertions.assertThat(byDay.path("outside").findValuesAsText("value"))
        .containsExactly("1", "1");
  }

  @Test
  void anInstanceOfTheYear9999DidNotStartInTheLastDay() {
    stack.send(sold("late", 2, "x", "9999-12-31"), event(process, "now", "Sent"));
    Page page = BROWSER.open(stack.user("last-day", "viewer", process), "/");

    assertThat(page.locator(".process .figures a").nth(2)).hasText("1");
    page.locator(".process .figures a").nth(2).click();
    assertThat(page.locator("tbody th")).hasText("now");
  }

  @Test
  void reversedDatesStayInThePickerWithAMessage() {
    Page page = open("");
    page.getByText("Other dates").click();
    page.getByLabel("First day").fill("2025-03-05");
    page.getByLabel("Last day").fill("2025-03-04");
    button(page, "Show").click();

    assertThat(page.locator("#period-problem")).containsText("last day to be 5 Mar 2025 or later");
    assertThat(page.getByLabel("Last day")).hasValue("2025-03-04");
    page.getByLabel("First day").fill("0026-03-01");
    button(page, "Show").click();
    assertThat(page.locator("#kpi-sales .value")).hasText("1");
    assertThat(page.locator("#period-problem")).hasCount(0);
  }

  @Test
  void noPeriodFailsAPageOrTheApi() {
    stack.send(sold("first", 1, "x", "0001-01-01"), sold("last", 2, "x", "9999-12-31"));
    String bare = process + "-bare";
    stack.send(
        event(bare, "A", "Sold").at("0001-01-01T00:00:00Z"),
        event(bare, "A", "Sent").at("9999-12-31T23:59:59Z"));
    for (String query :
        List.of(
            "period=all",
            "period=soon",
            "period=last+999+years",
            "period=day&from=2025-01-01",
            "from=0026-03-01&through=2026-03-01",
            "from=0000-01-01&through=9999-12-31",
            "from=9999-12-31&through=9999-12-31",
            "from=-0001-01-02&to=0001-01-02",
            "from=%2B100000-01-01",
            "from=2025-01-01&through=100000-01-01",
            "through=%2B999999999-12-31",
            "from=%2B999999999-12-31T23:00-18:00",
            "from=2025-02-30&through=2025-03-01",
            "from=2025-03-01&to=2025-03-01",
            "from=2025-03-01&to=2024-03-01")) {
      for (String page : List.of(bare, process, process + "/kpis/open")) {
        Assertions.assertThat(status("/processes/" + page + "?" + query)).as(query).isEqualTo(200);
      }
      for (String route : List.of("/kpis?step=week&", "/instances?kpi=open&")) {
        Assertions.assertThat(status("/api/processes/" + process + route + query))
            .as(query)
            .isIn(200, 400);
      }
    }
  }

  private int status(String route) {
    return stack.call(stack.request(route)).statusCode();
  }

  private Sample sold(String instance, int price, String shop, String day) {
    return event(process, instance, "Sold")
        .at(day + "T10:00:00Z")
        .data("{'price': " + price + ", 'shop': '" + shop + "'}");
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + process + route);
  }
}
