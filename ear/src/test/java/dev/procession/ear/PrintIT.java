package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Media;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class PrintIT {
  /** The width of A4 within its margins. */
  private static final int PAPER = 703;

  private static final String CONTROLS =
      ":is(button, .button, .bar, .csv, [type=range], .tabs a:not([aria-current])):visible";

  /** What reaches beyond the paper, or would have to be scrolled. */
  private static final String CUT =
      """
      () => [...document.querySelectorAll("html, .table, .pane, .scrolls")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1
          || (part !== document.documentElement && part.scrollHeight > part.clientHeight + 1))
        .map((part) => part.className)
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  @Test
  void pagesFitThePaperWithoutControlsAndStateTheirFilterAndPeriod(Stack stack) {
    stack.send(
        IntStream.range(0, 25)
            .mapToObj(
                n -> event("print", "A", "Step " + n).at("2025-03-%02dT10:00:00Z".formatted(n + 1)))
            .toArray());
    Page page = BROWSER.open(stack.rig().server().api(), "/");
    page.setViewportSize(PAPER, 1000);
    page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
    SoftAssertions all = new SoftAssertions();

    for (String tab : List.of("", "/kpis/@volume", "/explore", "/map", "/explain", "/instances")) {
      page.navigate("/processes/print" + tab + "?from=2025-03-01&through=2025-03-31&has=Step+3");
      assertThat(page.locator(".chip:visible")).hasCount(2);
      all.assertThat(page.locator("main").innerText()).as(tab).contains("Step 3", "31 Mar 2025");
      all.assertThat(page.locator(CONTROLS).allInnerTexts()).as(tab).isEmpty();
      all.assertThat(page.evaluate(CUT)).as(tab).isEqualTo(List.of());
    }
    for (String route :
        List.of("/", "/alerts", "/operations", "/users", "/processes/print/instances/A")) {
      page.navigate(route);
      all.assertThat(page.locator(CONTROLS).allInnerTexts()).as(route).isEmpty();
      all.assertThat(page.evaluate(CUT)).as(route).isEqualTo(List.of());
    }
    all.assertAll();
  }
}
