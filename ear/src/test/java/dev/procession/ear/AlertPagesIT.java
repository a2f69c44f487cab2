package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.Hook;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Subscribed;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class AlertPagesIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;
  private final Hook hook = Hook.plain();
  private final Subscribed orders;

  AlertPagesIT(Stack stack) throws IOException {
    this.stack = stack;
    orders = new Subscribed(stack, "webhook", hook.address());
  }

  @AfterEach
  void unsubscribe() {
    orders.close();
    hook.close();
  }

  @Test
  void acknowledgeAllTakesOnlyTheAlertsThatThePageShows() {
    raise(52);
    Page page = inboxThatIsNotBroughtUpToDate();
    orders.raise("unseen");

    button(page, "Acknowledge all").click();

    assertThat(page.locator("#outcome")).containsText("Alerts acknowledged: 50.");
    assertThat(open()).hasSize(3).contains("unseen");
  }

  @Test
  void acknowledgingEveryPageLeavesWhatWasRaisedSince() {
    raise(52);
    Page page = inboxThatIsNotBroughtUpToDate();
    orders.raise("unseen");

    button(page, "Acknowledge every page").click();

    assertThat(page.locator("#outcome")).containsText("Alerts acknowledged: 52.");
    assertThat(open()).containsExactly("unseen");
  }

  @Test
  void anEmptyIdAcknowledgesNothing() {
    orders.raise("A");

    assertThatThrownBy(() -> stack.api().post("/api/alerts/acknowledge?id="))
        .hasMessageContaining("Expected 'id' to be the ID of an alert");
    assertThat(open()).containsExactly("A");
  }

  @Test
  void tryAgainShowsHowTheNewAttemptGoes() throws SQLException {
    hook.answer(() -> 503);
    orders.set("failures = 19");
    orders.raise("A");
    Rig.await("giving up", () -> orders.status().path("setAside").asInt() == 1);
    Page page = asAdmin("/alerts/subscriptions");
    Locator list = page.locator(".entries");
    assertThat(list).containsText("Not delivered");
    CompletableFuture<Integer> answer = new CompletableFuture<>();
    hook.answer(answer::join);

    button(page, "Try again").click();
    assertThat(list).containsText("1 waiting");
    answer.complete(Hook.TAKEN);

    assertThat(list).containsText("last sent");
    assertThat(list).not().containsText("Not delivered");
  }

  @Test
  void aDoubleClickSubscribesOnce() {
    Page page = BROWSER.open(stack.user("twice", "viewer"), "/alerts/subscriptions");
    page.getByLabel("Mail address").fill("twice@example.org");

    button(page, "Subscribe").dblclick();

    assertThat(page.locator("#outcome")).containsText("Alerts go to twice@example.org.");
    assertThat(page.locator(".entries li")).hasCount(1);
    button(page, "Unsubscribe").click();
    assertThat(page.locator(".entries")).hasCount(0);
  }

  @Test
  void aStaleMailServerFormLeavesAnotherAdminsChange() throws IOException {
    try (MailServer server = new MailServer()) {
      Map<String, Object> settings = server.settings();
      stack.api().put("/api/mail", "application/json", Stack.json(settings));
      Page page = asAdmin("/alerts/subscriptions");
      settings.put("password", "changed by another admin");
      stack.api().put("/api/mail", "application/json", Stack.json(settings));

      page.getByLabel("Sender").fill("stale@example.org");
      button(page, "Save").click();
      assertThat(page.locator("#outcome")).containsText("has changed meanwhile");
      assertThat(stack.api().get("/api/mail").path("sender").asText()).startsWith("procession@");

      page.reload();
      page.getByLabel("Sender").fill("fresh@example.org");
      button(page, "Save").click();
      assertThat(page.locator("#outcome")).containsText("The mail server is set.");
    }
  }

  private void raise(int count) {
    stack.send(
        IntStream.range(0, count).mapToObj(n -> orders.sample("A" + n, "Paid", 0)).toArray());
  }

  private Page inboxThatIsNotBroughtUpToDate() {
    Page page = asAdmin("/alerts?process=" + orders.process());
    page.route(url -> url.contains("/alerts?"), AlertPagesIT::failPolls);
    page.reload();
    return page;
  }

  private static void failPolls(Route route) {
    if (route.request().isNavigationRequest()) {
      route.resume();
    } else {
      route.abort();
    }
  }

  private Page asAdmin(String route) {
    return BROWSER.open(stack.rig().server().api(), route);
  }

  private List<String> open() {
    return stack
        .api()
        .get("/api/alerts?status=open&process=" + orders.process())
        .findValuesAsText("instance");
  }
}
