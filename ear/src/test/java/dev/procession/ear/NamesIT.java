package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Page;
import dev.procession.cli.client.Api;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Names that mean something else in an address. */
@SharedServer
@Tag(Browsing.TAG)
class NamesIT {
  private static final List<String> IDS =
      List.of(
          ".",
          "..",
          "...",
          ";..",
          "..;",
          "a/../b",
          "/",
          "a\\..\\b",
          "a;b=c",
          "%2E",
          "50%",
          "a.",
          "{a}");

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  @Test
  void everyInstanceOpensFromTheListAndIsErasedByTheCommand(Stack stack) {
    stack.send(IDS.stream().map(id -> event("odd-names", id, "Placed")).toArray());
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/odd-names/instances");

    for (String id : IDS) {
      link(page, id).click();
      assertThat(page.locator("h1")).hasText(id);
      page.goBack();
    }
    for (String id : IDS) {
      String events = Api.route("/api/processes/odd-names/instances/%s/events", id);
      Assertions.assertThat(stack.api().get(events).findValuesAsText("subject"))
          .containsExactly(id);
      stack.run("erase", "odd-names", id).done();
    }
    Assertions.assertThat(stack.rig().summary("odd-names").path("instances").asInt(-1)).isZero();
  }

  @Test
  void aProcessOfTwoDotsHasAllItsPagesAndKeepsItsLimits(Stack stack) {
    stack.rig().deploy("..", "{process: '..', events: {Placed: {fields: {n: integer}}}}");
    stack.send(event("..", "..", "Placed"), event("..", ".", "Placed").data("{'n': 'x'}"));
    Page page = BROWSER.open(stack.user("dots", "viewer", ".."), "/");

    page.locator(".process h2 a").click();
    page.locator(".tile h2 a").first().click();
    page.locator(".trail a").click();
    link(page, "Map").click();
    link(page, "Instances").click();
    page.getByLabel("Search by ID").fill("..");
    assertThat(page.locator("tbody tr")).hasCount(1);
    page.locator("tbody a").click();
    assertThat(page.locator(".timeline")).containsText("Placed");

    Api limited = new Api(stack.user("no-dots", "viewer", "."));
    Assertions.assertThatThrownBy(() -> limited.get(Api.route("/api/processes/%s", "..")))
        .isInstanceOfSatisfying(
            Api.Refusal.class, refusal -> Assertions.assertThat(refusal.status()).isEqualTo(403));
    stack.run("parked", "skip", "..", ".").done();
    Assertions.assertThat(stack.rig().summary("..").path("parked").asInt(-1)).isZero();
  }
}
