package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class ExplainPageIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  @Test
  void aSuggestedSelectionIsExplainedAndAFindingLeadsToItsInstances(Stack stack) {
    // Of each 40 with 0, 1 and 2 handovers, 4, 20 and 32 are late.
    stack.send(
        IntStream.range(0, 120)
            .mapToObj(
                number ->
                    event("explained", "i" + number, "Opened")
                        .data(
                            "{'<b>handovers': %d, 'late': %b}"
                                .formatted(
                                    number % 3, number / 3 < List.of(4, 20, 32).get(number % 3))))
            .toArray());
    JsonNode first =
        stack.api().get("/api/processes/explained/explain?where=data.late%3Dtrue").at("/items/0");
    String filter = first.get("filter").asText();
    Assertions.assertThat(
            stack.api().get("/api/processes/explained?" + filter).get("instances").asInt())
        .isEqualTo(80);
    Assertions.assertThat(first.get("selected").asDouble()).isEqualTo(52.0 / 56);

    Page page = BROWSER.open(stack.rig().server().api(), "/processes/explained/explain");
    link(page, "Late is Yes").click();
    Locator finding = page.locator("#findings > li");
    assertThat(finding.locator("h3")).hasText("<b>handovers is at least 1");
    assertThat(finding.locator(".shares")).hasText("93% of these 44% of the others");
    assertThat(finding.locator(".line"))
        .hasText(new String[] {"0 10.0% of 40", "1 50.0% of 40", "2 80.0% of 40"});
    assertThat(page.locator("#map-difference")).containsText("these 56 instances");

    finding.getByText("52 instances").click();
    assertThat(page.locator("#count")).hasText("52 of 120 instances");
  }
}
