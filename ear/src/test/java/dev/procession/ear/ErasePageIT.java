package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Sample.event;

import com.microsoft.playwright.Page;
import dev.procession.cli.client.Api;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class ErasePageIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  @Test
  void anAdminErasesAnInstanceOnItsPage(Stack stack) {
    stack.send(
        event("erased-here", "2026/17 <A>", "Placed"), event("erased-here", "other", "Placed"));
    String address = Api.route("/processes/erased-here/instances/%s", "2026/17 <A>");
    Page page = BROWSER.open(stack.rig().server().api(), address);
    button(page, "Erase this instance").click();

    assertThat(page.locator("#outcome")).containsText("The instance is erased");
    assertThat(page.locator("tbody tr")).hasCount(1);
  }

  @Test
  void theOtherMentionsAreListedAndThoseThatAreTickedAreErased(Stack stack) {
    stack.send(
        event("mentioning", "Mü & 7", "Placed"),
        event("mentioning", "Mü & 7", "Own").at("never"),
        event("elsewhere", "Mü & 7", "Foreign").at("never"),
        "<order>Mü & 7</order>");
    String address = Api.route("/processes/mentioning/instances/%s", "Mü & 7");
    Page page = BROWSER.open(stack.rig().server().api(), address);
    button(page, "Erase this instance").click();
    assertThat(page.locator("#outcome")).containsText("Rejected messages: 1");
    assertThat(page.locator("#mentions li")).hasCount(2);

    button(page, "Erase the ticked messages").click();
    assertThat(page.locator("#mentions li")).hasCount(1);
    assertThat(page.locator("#mentions li")).containsText("Mü & 7 in elsewhere");
    page.getByLabel("Erase message").check();
    button(page, "Erase the ticked messages").click();

    page.waitForURL("**/processes/mentioning/instances");
    assertThat(page.locator("#outcome")).containsText("Erased 1 rejected message");
  }

  @Test
  void aStalePageDoesNotDeleteALaterProcessOfTheSameName(Stack stack) {
    stack.send(event("twice deleted", "old", "Placed"));
    Page page =
        BROWSER.open(stack.rig().server().api(), "/operations/delete?process=twice%20deleted");
    stack.run("delete", "twice deleted", "--confirm=twice deleted").done();
    stack.send(event("twice deleted", "new", "Placed"));

    page.getByLabel("Type its name").fill("twice deleted");
    button(page, "Delete this process").click();
    assertThat(page.locator("#outcome.bad")).containsText("has changed meanwhile");
    page.reload();
    page.getByLabel("Type its name").fill("twice deleted");
    button(page, "Delete this process").click();

    page.waitForURL("**/operations/models");
    assertThat(page.locator("#outcome")).containsText("The process is deleted");
  }
}
