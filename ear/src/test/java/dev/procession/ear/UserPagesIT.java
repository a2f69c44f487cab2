package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.AriaRole;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Forms that are stale or sent twice, resets, and sign-ins that are refused. */
@SharedServer
@Tag(Browsing.TAG)
class UserPagesIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();
  private static int users;

  private final String name = "paged-user-" + ++users;
  private final String route = "/api/users/" + name;
  private final Stack stack;
  private final Endpoint user;

  UserPagesIT(Stack stack) {
    this.stack = stack;
    user = stack.user(name, "viewer");
  }

  @Test
  void aStaleFormLiftsNoLimitAndBringsNoUserBack() {
    stack.send(event("limit-in-one-tab", "A", "Seen"));
    Page stale = openAsAdmin();
    Page fresh = secondTab(stale);
    fresh.getByLabel("limit-in-one-tab").check();
    button(fresh, "Save").click();
    assertThat(fresh.locator("#outcome")).containsText("saved");

    stale.getByLabel("New password").fill("from-a-stale-form");
    button(stale, "Save").click();
    assertThat(stale.locator("#outcome")).containsText("has changed meanwhile");
    Assertions.assertThat(new Api(user).get("/api/account").path("processes")).hasSize(1);

    button(fresh, "Delete this user").click();
    fresh.waitForURL("**/users");
    button(stale, "Save").click();
    assertThat(stale.locator("#outcome")).containsText("has gone meanwhile");
    Assertions.assertThat(stack.api().find(route).isMissingNode()).isTrue();
  }

  @Test
  void twoClicksAndASecondTabMakeOneToken() {
    Page first = BROWSER.open(user, "/account");
    Page second = secondTab(first);
    first.getByLabel("What it is for").fill("reports");
    button(first, "Make a token").dblclick();
    assertThat(first.locator("#outcome")).containsText("Copy the token");

    second.getByLabel("What it is for").fill("reports");
    second.getByLabel("What it is for").press("Enter");

    assertThat(second.locator("#outcome")).containsText("'reports' exists already");
    Assertions.assertThat(tokens()).hasSize(1);
  }

  @Test
  void ofManyRequestsAtOnceForOneTokenOneSucceeds() {
    String address = "/api/tokens?name=once&user=" + name;
    List<Integer> statuses =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(n -> stack.request(address).header("If-None-Match", "*"))
            .map(request -> stack.call(request.POST(BodyPublishers.noBody())).statusCode())
            .toList();

    Assertions.assertThat(statuses).containsOnly(200, 412).containsOnlyOnce(200);
  }

  @Test
  void anAdminsResetRevokesTokensAndNeitherARepeatedPutNorOnesOwnChangeDoes() {
    String token = new Api(user).post("/api/tokens?name=kept").path("token").asText();
    HttpRequest.Builder withToken =
        stack.anonymous("/api/account").header("Authorization", "Bearer " + token);
    stack.user(name, "editor");
    Map<String, String> change = Map.of("current", user.password(), "password", "their-own-one");
    new Api(user).put("/api/account/password", "application/json", Stack.json(change));
    Assertions.assertThat(stack.call(withToken).statusCode()).isEqualTo(200);

    Page page = openAsAdmin();
    page.getByLabel("New password").fill("set-by-an-admin");
    button(page, "Save").click();
    assertThat(page.locator("#outcome")).containsText("saved");

    Assertions.assertThat(stack.call(withToken).statusCode()).isEqualTo(401);
  }

  @Test
  void aProducerIsToldWhatToDoAndAnotherUserCanSignInThere() {
    Page page = BROWSER.open(user, "/account");
    stack.user(name, "producer");
    page.reload();
    assertThat(page.getByRole(AriaRole.ALERT)).containsText(name + " is a producer");

    signIn(page, name, user.password());
    page.waitForURL("**/login");
    assertThat(page.getByRole(AriaRole.ALERT)).containsText("Sign in as another user");

    signIn(page, "admin", stack.rig().server().api().password());
    assertThat(button(page, "Make a token")).isVisible();
  }

  @Test
  void theLockoutKeepsTheFormAndSaysHowLongToWait() {
    Page page = BROWSER.open(user, "/account");
    button(page, "Sign out").click();
    int[] guesses = {0};
    Rig.await(
        "the lockout",
        () -> {
          Response answer =
              page.waitForResponse("**/login", () -> signIn(page, name, "guess" + guesses[0]++));
          return answer.status() == 429;
        });

    assertThat(page.getByRole(AriaRole.ALERT)).containsText("Try again in 1 minute");
    assertThat(page.getByLabel("User name")).hasValue(name);
  }

  private static void signIn(Page page, String who, String password) {
    page.getByLabel("User name").fill(who);
    page.getByLabel("Password").fill(password);
    button(page, "Sign in").click();
    page.waitForLoadState();
  }

  private Page openAsAdmin() {
    return BROWSER.open(stack.rig().server().api(), "/users/" + name);
  }

  private static Page secondTab(Page first) {
    Page second = first.context().newPage();
    second.onDialog(Dialog::accept);
    second.navigate(first.url());
    return second;
  }

  private List<JsonNode> tokens() {
    return stack.api().list("/api/tokens?user=" + name, 10);
  }
}
