package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.link;

import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class DiagramPageIT {
  private static final String PROCESS = "diagram-page";

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;

  DiagramPageIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void theDiagramLeadsToItsInstancesAndADeviationToItsOwnPath() {
    ConformanceIT.deploy(stack, PROCESS);
    ConformanceIT.send(
        stack,
        PROCESS,
        "Placed Paid Packed Shipped",
        "Placed Packed <b>Odd</b> Shipped",
        "Placed Paid");
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/" + PROCESS + "/diagram");

    assertThat(page.locator("#share")).hasText("66.6% conform.");
    assertThat(page.locator("#bottleneck")).containsText("The median is 1 h 30 min");
    assertThat(page.locator("#not-in-diagram")).containsText("<b>Odd</b>");
    page.locator("a[href$='standingAt=Packed']").click();
    link(page, "Show only these instances").click();
    assertThat(page.locator("#count")).containsText("1 of 3");
    link(page, "Remove: Now at Packed").click();

    link(page, "Conformance").click();
    page.locator("#deviations tr:has-text('Skipped Paid') .amount a").click();
    link(page, "O1").click();
    assertThat(page.locator("#path")).containsText("2 deviations");
    assertThat(page.locator("#path svg .skipped")).containsText("Paid");
  }

  @Test
  void aTabThatWaitsForTheFirstDiagramShowsItWithItsControls() {
    String process = PROCESS + "-waiting";
    ConformanceIT.send(stack, process, "Placed");
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/" + process + "/diagram");
    assertThat(page.locator("#no-diagram")).isVisible();

    ConformanceIT.deploy(stack, process);

    assertThat(page.locator("#filter-bar")).isVisible();
    assertThat(page.locator("#no-diagram")).isHidden();
  }

  @Test
  void theDeviationsKeepTheReadersZoomAndEachCountHasItsOwnInstances() {
    String process = PROCESS + "-both";
    ConformanceIT.deploy(stack, process);
    ConformanceIT.send(stack, process, "Placed Packed Shipped", "Placed Paid Paid Packed Shipped");
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/" + process + "/diagram");
    page.locator("[data-zoom=in]").click();
    String zoomed = page.locator("svg.bpmn").getAttribute("style");

    link(page, "Deviations").click();

    assertThat(page.locator("svg a[href$='skipped=Paid'] .figure")).hasText("1 skipped");
    assertThat(page.locator("svg a[href$='extra=Paid'] .figure")).hasText("1 extra");
    assertThat(page.locator("svg.bpmn")).hasAttribute("style", zoomed);
    assertThat(page).hasURL(Pattern.compile("show=deviations$"));
  }
}
