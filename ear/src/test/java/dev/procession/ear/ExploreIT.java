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
import java.net.http.HttpResponse;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Explore, and keeping its views, by clicks. */
@SharedServer
@Tag(Browsing.TAG)
class ExploreIT {
  private static final String MODEL =
      """
      process: %s
      fields: {late: boolean}
      metrics:
        late: {type: boolean, set: {any: event.late}}
      kpis:
        tickets: {title: Tickets, count: instances}
        lateTickets: {count: instances, where: late}
        lateShare: {title: Late share, is: 100 * lateTickets / tickets, unit: "%%"}
      """;
  private static final String SECOND_QUARTER = "from=2026-04-01&through=2026-06-30";

  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int processes;

  private final String process = "explore-" + ++processes;
  private final Stack stack;
  private int tickets;

  ExploreIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void withNoModelAShareIsComparedByTwoFieldsAndKeptWithItsFilter() {
    sendTickets();
    Page page = open("/explore?in=data.kind%3DFault&" + SECOND_QUARTER);

    choose(page, "#measure", "of:data.late", "measure=of");
    choose(page, "#by-0", "data.team", "by=data.team");
    choose(page, "#by-1", "data.level", "by=data.level");

    assertThat(rows(page))
        .hasText(
            new String[] {
              "North 1 25% 4 50% 2 ▼ 25 points", "=South 2 100% 1 – 0 –", "<b>West 1 – 0 0% 1 –"
            });
    assertThat(page.locator("#rows tfoot")).hasText("Total 40% 5 33.33% 3 ▲ 6.67 points");
    String csv = stack.call(stack.request(page.locator("#table .csv").getAttribute("href"))).body();
    Assertions.assertThat(csv.lines().skip(1))
        .containsExactly("North,1,25,4,50,2,-25", "'=South,2,100,1,,0,", "<b>West,1,,0,0,1,");
    rows(page).first().locator(".count a").first().click();
    assertThat(page.locator("#count")).hasText("4 of 9 instances");
    page.goBack();

    link(page, "Keep as a KPI").click();
    page.getByLabel("Title").fill("Late");
    page.locator("[name=target]").fill("50%");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-late .value")).hasText("40 %");
    assertThat(page.locator("#live #kpi-late")).containsText("Missed");
    assertThat(page.locator("#live #kpi-late .bars .name"))
        .hasText(new String[] {"=South", "North"});
    page.locator("#kpi-late .value").click();
    assertThat(page.locator("#count")).hasText("2 of 9 instances");
  }

  @Test
  void aKeptKpiHoldsAtOnceAndIsChangedInExploreAgain() {
    stack.rig().deploy(process, MODEL.formatted(process));
    sendTickets();
    String route = "/api/processes/" + process + "/kpi-edits/";
    HttpResponse<String> saved =
        put(
            route + "south",
            Map.of("explore", "measure=lateShare&in=data.team%3D%3DSouth&by=data.kind"));
    Assertions.assertThat(saved.body()).contains("\"version\":1");
    put(route + "ratio", Map.of("is", "south / lateShare"));
    Assertions.assertThat(stack.kpi(process, "ratio").path("value").asDouble())
        .isCloseTo(2.25, Assertions.within(1e-9));
    Assertions.assertThat(
            put(route + "typo", Map.of("explore", "measure=tickets&by=data.taem")).body())
        .contains("Expected a field of this process's events");

    Page page = open("/kpis/south");
    link(page, "Open in Explore").click();
    page.locator("#filter-bar .chip a").click();
    link(page, "Filter to Question").click();
    link(page, "Update the KPI").click();
    assertThat(page.locator("#kept")).containsText("Kind is Question");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-south .value")).hasText("100 %");
    page.navigate("/processes/" + process + "/editor?kpi=south");
    assertThat(page.locator("#kept")).containsText("Kind is Question");
  }

  @Test
  void theTableFollowsNewEventsAndABarOfTheHistogramLeadsToItsInstances() {
    sendTickets();
    Page page =
        BROWSER.open(
            stack.user("explorer", "viewer", process), "/processes/" + process + "/explore");
    assertThat(page.locator("#picture h2")).hasText("By team");
    assertThat(link(page, "Keep as a KPI")).hasCount(0);

    page.locator("#rows thead a").first().click();
    assertThat(rows(page)).hasText(new String[] {"<b>West 1", "=South 1", "North 7"});
    stack.send(ticket("05", "Fault", "East", 3, false));
    assertThat(rows(page)).hasText(new String[] {"<b>West 1", "=South 1", "East 1", "North 7"});

    choose(page, "#measure", "of:data.level", "measure=of");
    choose(page, "#function", "median", "function=median");
    assertThat(page.locator("#rows tfoot")).hasText("Total 1 10");
    choose(page, "#function", "histogram", "function=histogram");
    assertThat(rows(page)).hasText(new String[] {"1 8 80% 80%", "2 1 10% 90%", "3 1 10% 100%"});
    link(page, "1: 8 instances").click();
    assertThat(page.locator("#count")).hasText("8 of 10 instances");
  }

  private void sendTickets() {
    stack.send(
        ticket("02", "Fault", "North", 1, true),
        ticket("02", "Fault", "North", 1, false),
        ticket("03", "Fault", "<b>West", 1, false),
        ticket("04", "Fault", "North", 1, true),
        ticket("04", "Fault", "North", 1, false),
        ticket("05", "Fault", "North", 1, false),
        ticket("06", "Fault", "North", 1, false),
        ticket("06", "Fault", "=South", 2, true),
        ticket("06", "Question", "North", 1, true));
  }

  private Sample ticket(String month, String kind, String team, int level, boolean late) {
    return event(process, "T" + ++tickets, "Opened")
        .at("2026-" + month + "-10T12:00:00Z")
        .data(
            "{'kind': '%s', 'team': '%s', 'level': %d, 'late': %b}"
                .formatted(kind, team, level, late));
  }

  private HttpResponse<String> put(String route, Map<String, String> edit) {
    return stack.call(stack.request(route).PUT(Stack.json(edit)));
  }

  private static void choose(Page page, String list, String value, String inTheAddress) {
    page.locator(list).selectOption(value);
    page.waitForURL(address -> address.contains(inTheAddress));
  }

  private static Locator rows(Page page) {
    return page.locator("#rows tbody tr");
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + process + route);
  }
}
