package dev.procession.ear.logs;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.TestData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A process owner's questions about the incident log, with clicks alone and with no model. */
@SharedServer
@Tag(Browsing.TAG)
class IncidentQuestionsIT {
  private static final String PROCESS = "incidents-asked";

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private Page page;

  @BeforeAll
  static void importTheLog(Stack stack) {
    stack
        .run(
            "import",
            TestData.external("logs/uci_incidents.zip"),
            "--process=" + PROCESS,
            "--instance=number",
            "--type=incident_state",
            "--time=sys_updated_at",
            "--missing=?")
        .done();
    stack.rig().awaitFacts(PROCESS);
  }

  @BeforeEach
  void openTheDashboard(Stack stack) {
    page = BROWSER.open(stack.rig().server().api(), "/processes/" + PROCESS);
  }

  @Test
  void oneCategorysShareOfBreachesByPriorityAndGroupAgainstTheQuarterBefore() {
    filter("data.category", "Category 46 2,432");
    page.getByText("Quarters").click();
    link(page, "Q2 2016").click();
    link(page, "Explore").click();
    choose("#measure", "of:data.made_sla", "made_sla");
    choose("#function", "no", "function=no");
    choose("#by-0", "data.priority", "by=data.priority");
    choose("#by-1", "data.assignment_group", "assignment_group");

    assertThat(page.locator("#rows tbody tr")).hasCount(81);
    assertThat(page.locator("#rows tbody tr").first())
        .hasText("3 - Moderate Group 70 9.31% 204 42.95% 156 ▼ 33.63 points");
    assertThat(page.locator("#rows tfoot")).hasText("Total 42.91% 1,524 66.08% 908 ▼ 23.17 points");
  }

  @Test
  void theMapOfTheBreachesAndWhatSetsThemApart() {
    filter("data.made_sla", "No 9,115");
    link(page, "Map").click();
    assertThat(page.locator("#count")).hasText("9,115 of 24,918 instances");
    assertThat(page.locator(".box").first()).isVisible();

    link(page, "Explain").click();
    Locator reassigned =
        page.locator("#findings > li")
            .filter(new Locator.FilterOptions().setHasText("Reassignment count"));
    assertThat(reassigned.locator(".line"))
        .containsText(new String[] {"0 21.6%", "1 42.9%", "2 60.1%"});
    assertThat(page.locator("#findings")).not().containsText("Made sla");
    assertThat(page.locator("#map-difference")).containsText("these 9,115 instances");
  }

  private void filter(String field, String offer) {
    page.getByText("Add a filter").click();
    page.getByLabel("Filter by").selectOption("value:" + field);
    page.getByLabel(offer).check();
    button(page, "Filter").click();
    assertThat(page.locator(".chip")).hasCount(1);
  }

  private void choose(String list, String value, String inTheAddress) {
    if (!page.locator(list).inputValue().equals(value)) {
      page.locator(list).selectOption(value);
      page.waitForURL(address -> address.contains(inTheAddress));
    }
  }
}
