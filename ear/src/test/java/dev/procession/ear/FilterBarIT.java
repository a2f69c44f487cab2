package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Page;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The one filter bar, as a manager uses it. */
@SharedServer
@Tag(Browsing.TAG)
class FilterBarIT {
  private static final String PROCESS = "filter-bar";
  private static final String ODD_SHOP = "<b>R&D</b> 100%";
  private static final String MODEL =
      """
      process: filter-bar
      fields: {price: decimal, shop: string}
      metrics:
        price: {type: decimal, set: {any: event.price}}
        shop: {type: string, set: {any: event.shop}}
      kpis:
        sales: {title: Sales, count: instances, by: [shop]}
        dear: {title: Dear, count: instances, where: price > 25}
        dearShare: {title: Share of dear sales, is: 100 * dear / sales}
        largest: {title: Largest, max: price}
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;

  FilterBarIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeAll
  static void sellThirty(Stack stack) {
    stack.rig().deploy(PROCESS, MODEL);
    List<Sample> events = new ArrayList<>();
    for (int n = 1; n <= 30; n++) {
      events.add(
          event(PROCESS, "S" + n, "Sold")
              .at("2025-03-03T10:00:00Z")
              .with("resource", n % 2 == 0 ? "Ann" : "Bo")
              .data(
                  "{'price': %d, 'shop': '%s', 'Sales channel': 'c%d'}"
                      .formatted(n, n <= 10 ? ODD_SHOP : "South", n % 10)));
      if (n % 3 == 0) {
        events.add(event(PROCESS, "S" + n, "Sent").at("2025-03-04T10:00:00Z"));
      }
    }
    stack.send(events.toArray());
  }

  @Test
  void aFilterIsMadeOfOfferedValuesStaysAcrossTabsAndComesApartAgain() {
    Page page = open("");
    assertThat(page.locator("#count")).hasText("30 instances");

    choose(page, "value:data.Sales channel");
    page.getByLabel("c3").check();
    page.getByLabel("Find").fill("6");
    assertThat(page.locator(".ticks .tick")).hasText(new String[] {"c3", "c6 3"});
    page.getByLabel("c6").check();
    button(page, "Filter").click();
    assertThat(page.locator("#count")).hasText("6 of 30 instances");
    assertThat(page.locator("#kpi-sales .value")).hasText("6");

    link(page, "Map").click();
    choose(page, "order");
    page.getByLabel("And some time later").selectOption("Sent");
    button(page, "Filter").click();
    assertThat(page.locator("#count")).hasText("2 of 30 instances");

    link(page, "Instances").click();
    choose(page, "resource");
    page.getByLabel("Ann 1").check();
    button(page, "Filter").click();
    assertThat(page.locator("tbody th")).hasText(new String[] {"S6"});
    assertThat(page.locator("thead")).containsText("Sales channel");
    assertThat(page.locator("tbody")).containsText("c6");
    assertThat(page.locator(".chip span"))
        .hasText(
            new String[] {"Sales channel is c3 or c6", "Did Sold and later Sent", "Involved Ann"});

    link(page, "Remove: Did Sold and later Sent").click();
    link(page, "Dashboard").click();
    assertThat(page.locator("#summary dd").first()).hasText("3");
    link(page, "Remove all").click();
    assertThat(page.locator("#count")).hasText("30 instances");
  }

  @Test
  void aBarNarrowsThePageAndADrillDownOpensOnWhatWasClicked() {
    Page page = open("");
    page.locator("#kpi-dearShare .value").click();
    assertThat(page.locator("#count")).hasText("5 of 30 instances");

    // The first KPI stays in the filter when a second is clicked.
    link(page, "Dashboard").click();
    page.locator("#kpi-largest .value").click();
    assertThat(page.locator("tbody th")).hasText(new String[] {"S30", "S29", "S28", "S27", "S26"});

    page.navigate("/processes/" + PROCESS);
    link(page, "Filter to " + ODD_SHOP).click();
    assertThat(page.locator(".chip span")).hasText("Shop is " + ODD_SHOP);
    assertThat(page.locator("#kpi-largest .value")).hasText("10");
  }

  @Test
  void aPartThatCannotBeReadIsNamedAndTheOthersHold() {
    Page page = open("/map?where=data.colour%3Dred&where=price%3Ecafe&has=Sent");
    assertThat(page.locator("#filter-bar .notice")).hasCount(2);
    assertThat(page.locator("#count")).hasText("10 of 30 instances");

    choose(page, "value:span");
    page.getByLabel("Compared with").fill("soon");
    button(page, "Filter").click();
    assertThat(page.locator("#filter-form")).containsText("Expected a duration");
    assertThat(page.getByLabel("Compared with")).hasValue("soon");
  }

  @Test
  void theFormLeadsBackOnlyToItsOwnProcess() {
    String route =
        "/processes/"
            + PROCESS
            + "/filter/form?apply=true&what=has&tick=Sent&back=//localhost/elsewhere";

    Assertions.assertThat(stack.call(stack.request(route)).headers().firstValue("HX-Redirect"))
        .hasValue("/processes/filter-bar?has=Sent");
  }

  @Test
  void viewersWhoShareAPollGetThePageOfTheirRoleAndNobodysName() {
    Endpoint editor = stack.user("polling-editor", "editor");
    Endpoint viewer = stack.user("polling-viewer", "viewer");

    Assertions.assertThat(poll(editor)).contains("Add a KPI").doesNotContain("polling-");
    Assertions.assertThat(poll(viewer))
        .contains("30 instances")
        .doesNotContain("Add a KPI", "polling-");
  }

  private String poll(Endpoint user) {
    return stack
        .call(
            stack
                .anonymous("/processes/" + PROCESS)
                .header("Authorization", Stack.basic(user.user(), user.password()))
                .header("HX-Trigger", "poll"))
        .body();
  }

  private static void choose(Page page, String what) {
    page.getByText("Add a filter").click();
    page.getByLabel("Filter by").selectOption(what);
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + PROCESS + route);
  }
}
