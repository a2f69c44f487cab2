package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.ViewedOrders.view;

import com.microsoft.playwright.Page;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.ViewedOrders;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class ViewPagesIT {
  @RegisterExtension static final Browsing BROWSER = new Browsing();

  private final Stack stack;
  private final ViewedOrders orders;
  private final Endpoint viewer;
  private final String dashboard;

  ViewPagesIT(Stack stack) {
    this.stack = stack;
    orders = new ViewedOrders(stack);
    viewer = stack.user("views-manager", "viewer");
    dashboard = "/processes/" + orders.process();
  }

  @Test
  void aManagerSavesTheDashboardChoosesAndOrdersItsTilesAndAddsATable() {
    Page page = BROWSER.open(viewer, dashboard + "?in=region%3DNorth");
    link(page, "Save as a view").click();
    page.getByLabel("Name").fill("My north");
    page.locator("[value='tile:orders']").uncheck();
    button(page, "Move up: Largest order").click();
    link(page, "Previous week").click();
    assertThat(page.locator("#view-period")).containsText("Previous week");
    assertThat(page.getByLabel("Name")).hasValue("My north");
    button(page, "Save the view").click();

    assertThat(page.locator(".tile h2")).hasText(new String[] {"Largest order", "Revenue"});
    assertThat(page.locator(".tile .value")).hasText(new String[] {"700", "720"});

    link(page, "Explore").click();
    page.getByLabel("Measure").selectOption("revenue");
    page.waitForURL(Pattern.compile("measure=revenue"));
    page.getByText("Add to a view").click();
    button(page, "Add to My north").click();
    assertThat(page.locator(".view-table tfoot")).containsText("720");

    link(page, "Change").click();
    link(page, "Remove: Region is North").click();
    page.getByLabel("Name").fill("All regions");
    button(page, "Save the view").click();
    assertThat(page.locator(".view-table tfoot")).containsText("723");

    link(page, "Views").first().click();
    assertThat(page.locator("#views li")).containsText("All regions Only for you · Previous week");
    button(page, "Delete").click();
    assertThat(page.locator(".empty")).containsText("There are no views yet");
  }

  @Test
  void aListBeginsAViewThatComesByMailUntilTheLinkInTheMailStopsIt() throws Exception {
    try (MailServer server = new MailServer()) {
      stack.api().put("/api/mail", "application/json", Stack.json(server.settings()));
      Page page = BROWSER.open(viewer, dashboard + "/instances?status=running&sort=-total");
      page.getByText("Add to a view").click();
      link(page, "Begin a new view with it").click();
      page.getByLabel("Name").fill("Queue");
      button(page, "Save the view").click();
      assertThat(page.locator(".view-table tbody th")).hasText(new String[] {"D", "A", "B", "C"});

      link(page, "Get it by mail").click();
      page.getByLabel("Mail address").fill("desk@example.org");
      page.getByLabel("How often").selectOption("monthly");
      page.getByLabel("On day").selectOption("31");
      button(page, "Get it by mail").click();
      assertThat(page.locator("#your-mail"))
          .containsText("the last day of every month at 08:00 (Asia/Tokyo)");
      button(page, "Send me one now").click();
      assertThat(page.locator("#your-mail")).containsText("last sent");

      String stop = server.mails().get(0).getHeader("List-Unsubscribe", null);
      Page fromMail = BROWSER.open(viewer, stop.substring(1, stop.length() - 1));
      button(fromMail, "Stop this mail").click();
      assertThat(button(fromMail, "Get it by mail")).isVisible();
    }
  }

  @Test
  void theWorkQueueIsAddedWithTheOrderThatItShows() {
    orders.save(viewer, view("Desk", false, "period=previous week", "tile:orders"));
    Page page = BROWSER.open(viewer, dashboard + "/queue");

    page.getByText("Add to a view").click();
    button(page, "Add to Desk").click();

    assertThat(page.locator(".view-table h2")).hasText("Running instances by age");
    assertThat(page.locator(".view-table tbody th").last()).hasText("D");
  }

  @Test
  void aStaleEditorSavesNothingAlsoAfterItsPeriodWasChanged() {
    String saved = orders.save(viewer, view("First", false, "", "tile:orders"));
    Page page = BROWSER.open(viewer, saved);
    link(page, "Change").click();
    page.getByLabel("Name").fill("Stale");
    orders.call(viewer, "PUT", "/api" + saved, view("Second", false, "", "tile:revenue"));

    link(page, "Yesterday").click();
    assertThat(page.locator("#view-period")).containsText("Yesterday");
    assertThat(page.getByLabel("Name")).hasValue("Stale");
    button(page, "Save the view").click();

    assertThat(page.locator("#outcome")).containsText("The view 'Second' has changed meanwhile");
  }
}
