package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The KPI editor and the list's filters, as a manager types into them. */
@SharedServer
@Tag(Browsing.TAG)
class EditorIT {
  private static final String MODEL =
      """
      process: %s
      zone: Europe/Berlin
      fields: {region: string, rush: boolean}
      events: {Paid: }
      end: [Paid]
      metrics:
        region: {type: string, set: {any: event.region}}
        rush: {type: boolean, set: {any: event.rush}}
      kpis:
        toPay: {title: Time to pay, avg: duration, target: 5 days, better: lower}
        claims: {title: Claims, count: instances}
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int processes;

  private final String process = "editor-" + ++processes;
  private final Stack stack;

  EditorIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void fileThreeClaims() {
    stack.rig().deploy(process, MODEL.formatted(process));
    stack.send(
        filed("A", "2026-03-01T23:30:00.5Z").data("{'region': 'North', 'rush': true}"),
        event(process, "A", "Paid").at("2026-03-07T11:30:00.5Z"),
        filed("B", "2026-03-02T12:00:00Z").data("{'region': 'South', 'rush': false}"),
        filed("C", "2026-03-03T12:00:00Z"));
  }

  @Test
  void conditionsMeanWhatTheyMeanInTheListAndOneThatWasNotAddedIsSavedToo() {
    Page page = open("/editor");
    page.getByLabel("Title").fill("Others");

    type(page, "region", "!=", "North");
    button(page, "Add").click();
    assertThat(page.locator("#preview .value")).hasText("2");
    type(page, "started", "<=", "2026-03-02");
    assertThat(page.locator("#preview .value")).hasText("1");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-others .value")).hasText("1");
    page.navigate("/processes/" + process + "/editor?kpi=others");
    assertThat(page.locator("#conditions .chip > span"))
        .hasText(new String[] {"Region is not North", "Started is at most 2 Mar 2026"});
    button(page, "Remove: Started is at most 2 Mar 2026").click();
    assertThat(page.locator("#preview .value")).hasText("2");
  }

  @Test
  void aConditionThatIsRefusedStaysInItsFieldAndNothingIsSaved() {
    Page page = open("/editor");
    page.getByLabel("Title").fill("Rushed");

    type(page, "rush", "=", "maybe");
    button(page, "Add").click();
    assertThat(page.locator("#outcome")).containsText("Only where: Rush: Expected yes or no");
    assertThat(page.getByLabel("Compared with")).hasValue("maybe");
    page.locator("#outcome button").click();
    button(page, "Save").click();

    assertThat(page.locator("#outcome")).containsText("Only where: Rush: Expected yes or no");
    Assertions.assertThat(edits()).isEmpty();
  }

  @Test
  void aDurationInDaysIsShownAndJudgedInDaysWhileTheApiGivesSeconds() {
    Page page = open("/editor");

    page.getByLabel("Title").fill("Days");
    page.locator("[name=function]").selectOption("avg");
    page.locator("[name=unit]").fill("days");
    page.locator("[name=target]").fill("6");
    page.locator("[name=better]").selectOption("lower");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-days .value")).containsText("5.5 days");
    assertThat(page.locator("#live #kpi-days")).containsText("On target");
    JsonNode kpi = stack.kpi(process, "days");
    Assertions.assertThat(List.of("value", "target", "unit"))
        .map(key -> kpi.path(key).asText())
        .containsExactly("475200", "518400", "s");
  }

  @Test
  void aPlainNumberKeepsTheUnitOfTheTargetAndAProblemIsToldInDays() {
    Page page = open("/editor?kpi=toPay");
    assertThat(page.locator("[name=target]")).hasValue("5 days");

    page.locator("[name=target]").fill("6");
    page.locator("[name=limit]").fill("5 d 12 h");
    button(page, "Save").click();
    assertThat(page.locator("#outcome"))
        .containsText("Off target only beyond: Expected a value above the Target of 6 days");
    assertThat(page.locator("[name=limit]")).isFocused();
    page.locator("[name=limit]").fill("7");
    button(page, "Save").click();

    assertThat(page.locator("#live #kpi-toPay")).containsText("at most 6 d");
    assertThat(page.locator("#live #kpi-toPay")).containsText("On target");
  }

  @Test
  void aNewKpiDoesNotOverwriteOneThatAnotherTabSavedUnderItsTitle() {
    Page first = open("/editor");
    Page second = anotherTab(first);
    first.getByLabel("Title").fill("Share");
    button(first, "Save").dblclick();
    assertThat(first.locator("#live #kpi-share .value")).hasText("3");

    second.getByLabel("Title").fill("Share");
    second.locator("[name=function]").selectOption("is");
    second.locator("[name=is]").fill("claims / 2");
    second.locator("[name=unit]").fill("%");
    second.locator("[name=target]").fill("2%");
    button(second, "Save").click();
    assertThat(second.locator("#outcome")).containsText("exists already: it was saved since");
    Assertions.assertThat(edits()).containsExactly("share");
    button(second, "Save").click();

    assertThat(second.locator("#live #kpi-share_2")).containsText("at least 2%");
    assertThat(second.locator("#live #kpi-share .value")).hasText("3");
  }

  @Test
  void aChangeFromAStaleTabWaitsUntilItsUserDecides() {
    Page first = open("/editor?kpi=claims");
    Page second = anotherTab(first);
    first.locator("[name=target]").fill("10");
    button(first, "Save").click();
    assertThat(first.locator("#live #kpi-claims")).containsText("at least 10");

    second.locator("[name=target]").fill("1,200");
    button(second, "Save").click();
    assertThat(second.locator("#overtaken")).isVisible();
    Assertions.assertThat(stack.kpi(process, "claims").path("target").asInt()).isEqualTo(10);
    button(second, "Replace their change").click();

    assertThat(second.locator("#live #kpi-claims")).containsText("at least 1,200");
  }

  @Test
  void aStaleTabDoesNotRemoveAChangeThatItNeverShowed() {
    String edit = "/api/processes/" + process + "/kpi-edits/claims";
    stack.call(stack.request(edit).PUT(Stack.json(Map.of("target", 10))));
    Page page = open("/editor?kpi=claims");
    stack.call(stack.request(edit).PUT(Stack.json(Map.of("target", 20))));

    button(page, "Go back to the model's target").click();

    assertThat(page.locator("#outcome")).containsText("changed meanwhile");
    Assertions.assertThat(edits()).containsExactly("claims");
  }

  @Test
  void theListFindsAnInstanceByTheTimeThatItPrintsAndKeepsARefusedEntry() {
    Page page = open("/instances?sort=started");
    String printed = page.locator("tbody td").nth(1).textContent();

    page.getByText("Add a filter").click();
    page.getByLabel("Filter by").selectOption("value:started");
    filter(page, "yesterdy");
    assertThat(page.locator("#filter-form .notice")).containsText("Started: Expected a date");
    assertThat(page.getByLabel("Compared with")).hasValue("yesterdy");
    filter(page, printed);

    assertThat(page.locator("tbody th")).hasText(new String[] {"A"});
    assertThat(page.locator(".chip")).containsText("Started is 2 Mar 2026, 00:30:00 CET");
  }

  @Test
  void aBadAddressKeepsTheListAndItsOtherFilters() {
    Page page = open("/instances");

    for (String bad :
        List.of(
            "where=colour=red",
            "kpi=claims&from=2026-03-05&through=2026-03-01",
            "from=2026-03-05&to=2026-03-01",
            "kpi=gone",
            "sort=colour",
            "status=lost")) {
      page.navigate("/processes/" + process + "/instances?where=region=South&" + bad);
      assertThat(page.locator(".notice.bad:visible"))
          .containsText(Pattern.compile("left out|not applied"));
      assertThat(page.locator("tbody th")).hasText(new String[] {"B"});
    }
  }

  private static void type(Page page, String column, String comparison, String value) {
    page.locator("[name=column]").selectOption(column);
    page.getByLabel("Comparison").selectOption(comparison);
    page.getByLabel("Compared with").fill(value);
  }

  private static void filter(Page page, String value) {
    page.getByLabel("Comparison").selectOption("=");
    page.getByLabel("Compared with").fill(value);
    button(page, "Filter").click();
  }

  private static Page anotherTab(Page page) {
    Page other = page.context().newPage();
    other.navigate(page.url());
    return other;
  }

  private List<String> edits() {
    return stack.api().list("/api/processes/" + process + "/kpi-edits", 100).stream()
        .map(edit -> edit.path("name").asText())
        .toList();
  }

  private Sample filed(String instance, String time) {
    return event(process, instance, "Filed").at(time);
  }

  private Page open(String route) {
    return BROWSER.open(stack.rig().server().api(), "/processes/" + process + route);
  }
}
