package dev.procession.ear;

import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class PhoneIT {
  private static final int WIDTH = 360;
  private static final String USER =
      "alexandra.featherstonehaugh-cholmondeley@accounts.example.org";

  /** The tabs and buttons whose text takes more than one line. */
  private static final String BROKEN =
      """
      () => [...document.querySelectorAll(".tabs a, .bar nav a, .bar button")].filter((element) => {
        const text = document.createRange();
        text.selectNodeContents(element);
        return text.getClientRects().length > 1;
      }).map((element) => element.textContent)
      """;

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  @Test
  void everyPageFitsAPhoneWithWholeTabsAndAWayToSignOut(Stack stack) {
    stack.send(
        event("phone", "A", "Placed").at("2025-03-03T10:00:00Z"), event("phone", "A", "Paid"));
    Page page = BROWSER.open(stack.user(USER, "admin"), "/");
    page.setViewportSize(WIDTH, 740);
    SoftAssertions all = new SoftAssertions();

    for (String route : routes()) {
      all.assertThat(page.navigate(route).status()).as(route).isEqualTo(200);
      all.assertThat(page.evaluate("document.documentElement.scrollWidth"))
          .as(route)
          .isEqualTo(WIDTH);
      all.assertThat(page.evaluate(BROKEN)).as(route).isEqualTo(List.of());
      BoundingBox signOut = button(page, "Sign out").boundingBox();
      all.assertThat(signOut.x + signOut.width).as(route).isLessThan(WIDTH);
    }
    all.assertAll();
    stack.api().delete("/api/users/" + USER);
  }

  private static List<String> routes() {
    return List.of(
        "/",
        "/processes/phone",
        "/processes/phone/kpis/@volume",
        "/processes/phone/views",
        "/processes/phone/views/edit",
        "/processes/phone/map",
        "/processes/phone/instances",
        "/processes/phone/instances/A",
        "/processes/phone/editor",
        "/alerts",
        "/alerts/subscriptions",
        "/operations",
        "/operations/repairs",
        "/operations/models",
        "/operations/import",
        "/operations/monitors",
        "/operations/chains",
        "/users",
        "/users/" + USER,
        "/account");
  }
}
