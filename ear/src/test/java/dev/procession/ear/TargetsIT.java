package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where sums are heading, targets of past periods and of standard charts, and hidden KPIs. */
@SharedServer
@Tag(Browsing.TAG)
class TargetsIT {
  /** Its fixed period is half over on whatever day the test runs. */
  private static final String MODEL =
      """
      process: %1$s
      fields: {price: decimal, shop: string}
      events: {Sold: }
      metrics:
        price: {type: decimal, set: {Sold: event.price}}
        shop: {type: string, set: {Sold: event.shop}}
      kpis:
        takings: {title: Takings, sum: price, period: %2$s, unit: EUR, target: 700, alert: bad}
        profit: {title: Profit, is: takings - 4 * sales, period: %2$s, target: 900, alert: bad}
        sales: {title: Sales, count: instances, hidden: true}
        monthly: {title: Monthly, count: instances, period: month, target: 100}
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int processes;

  private final String process = "targets-" + ++processes;
  private final Stack stack;

  TargetsIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void aSumInProgressIsJudgedByWhereItIsHeading() {
    sellFourADay();
    Page page = open("");

    assertThat(page.locator("#kpi-takings")).containsText("On target");
    assertThat(page.locator("#kpi-takings")).containsText("Heading for");
    assertThat(page.locator(".attention li")).containsText(new String[] {"Profit is off target"});
    JsonNode takings = stack.kpi(process, "takings");
    Assertions.assertThat(takings.path("value").asInt()).isLessThan(700);
    Assertions.assertThat(takings.path("status").asText()).isEqualTo("good");
    Assertions.assertThat(takings.at("/projection/value").asInt()).isBetween(770, 830);
    JsonNode north = stack.kpi(process, "takings?where=shop%3DNorth");
    Assertions.assertThat(north.at("/projection/value").asInt()).isBetween(380, 420);
    Assertions.assertThat(north.path("status").asText()).isEqualTo("bad");

    page.locator("#kpi-takings h2 a").click();
    assertThat(page.locator("#chart canvas")).isVisible();
    Assertions.assertThat(page.locator("[data-trend]").getAttribute("data-trend"))
        .contains("Heading for");
    Page overview = BROWSER.open(stack.user(process, "viewer", process), "/");
    assertThat(overview.locator(".pairs > div:has-text('Takings')")).containsText("Heading for");
  }

  @Test
  void alertsAndMetricsFollowTheProjection() {
    sellFourADay();

    Rig.await("the alert", () -> !alerts().isEmpty());

    Assertions.assertThat(alerts())
        .singleElement()
        .asString()
        .matches("Profit is off target: \\d+ so far, heading for \\d+.*");
    String takings = "{kpi=\"takings\",process=\"" + process + "\"";
    Assertions.assertThat(open("").request().get("/api/metrics").text())
        .contains("procession_kpi_status" + takings + ",status=\"good\"} 1")
        .contains("procession_kpi_projection{estimate=\"low\"," + takings.substring(1));
  }

  @Test
  void aMonthlyTargetHoldsForThePreviousMonthAndNotForAYear() {
    sellFourADay();

    assertThat(open("?period=previous+month").locator("#kpi-monthly .badge")).hasText("Met");
    assertThat(open("?period=previous+month&where=shop%3DNorth").locator("#kpi-monthly .badge"))
        .hasText("Missed");
    Assertions.assertThat(stack.kpi(process, "monthly?period=year").path("status").isNull())
        .isTrue();
  }

  @Test
  void anEditorHidesAndShowsAKpiWithoutTakingOverItsTarget() {
    sellFourADay();
    Page page = open("/editor?kpi=monthly");

    page.getByLabel("Hide it").check();
    button(page, "Save").click();
    link(page, "2 hidden KPIs").click();
    link(page, "Sales").click();
    page.getByLabel("Hide it").uncheck();
    button(page, "Save").click();

    assertThat(page.locator("#live .tile h2")).hasText(new String[] {"Takings", "Profit", "Sales"});
    Assertions.assertThat(stack.kpi(process, "monthly").path("hidden").asBoolean()).isTrue();
    Assertions.assertThat(
            stack.api().get("/api/processes/" + process + "/kpi-edits/monthly").path("definition"))
        .hasToString("{\"hidden\":true}");
    Page overview = BROWSER.open(stack.user(process, "viewer", process), "/");
    assertThat(overview.locator(".process .pairs dt a"))
        .hasText(new String[] {"Profit", "Takings"});
  }

  @Test
  void aStandardChartOfAProcessWithNoModelGetsATargetAndAnAlert() {
    stack.send(
        event(process, "A", "Asked").at("2025-03-03T10:00:00Z"),
        event(process, "A", "Done").at("2025-03-06T10:00:00Z"));
    Page page = open("/kpis/@duration");

    link(page, "Change the target").click();
    page.locator("[name=target]").fill("2 days");
    page.locator("[name=alert]").selectOption("bad");
    button(page, "Save").click();
    assertThat(page.locator("#live [id='kpi-@duration']")).containsText("Off target");
    page.navigate("/processes/" + process + "/editor?kpi=@inProgress");
    page.locator("[name=target]").fill("0");
    page.locator("[name=alert]").selectOption("bad");
    button(page, "Save").click();

    assertThat(page.locator("#live [id='kpi-@inProgress']")).containsText("Off target");
    Rig.await("both alerts", () -> alerts().size() == 2);
    Assertions.assertThat(alerts())
        .containsExactlyInAnyOrder(
            "Median time from first to last event is off target: 3 d",
            "Instances between first and last event is off target: 1 at the peak");
  }

  private void sellFourADay() {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    String period = "{from: %s, to: %s}".formatted(today.minusDays(10), today.plusDays(10));
    stack.rig().deploy(process, MODEL.formatted(process, period));
    Instant now = Instant.now();
    // The latest come first, so that no alert is raised on a part of them.
    stack.send(
        IntStream.range(0, 4 * 70)
            .mapToObj(
                n ->
                    event(process, "S" + n, "Sold")
                        .at(now.minus(Duration.ofHours(6L * n)))
                        .data(
                            "{'price': 10, 'shop': '%s'}"
                                .formatted(n % 2 == 0 ? "North" : "South")))
            .toArray());
  }

  private List<String> alerts() {
    return stack
        .api()
        .get("/api/alerts?status=open&process=" + process)
        .findValuesAsText("message");
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + process + route);
  }
}
