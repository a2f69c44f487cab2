package dev.procession.ear.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.procession.cli.client.Endpoint;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives all tests one browser, and fails a test after which the browser has a complaint. */
public final class Browsing implements BeforeAllCallback, AfterEachCallback {
  /** Puts a class into the suite that has a browser running already. */
  public static final String TAG = "browser";

  private Visitor visitor;

  /** Opens an address in a new session, and signs in on the way. */
  public Page open(Endpoint user, String route) {
    return visitor.open(user, route);
  }

  public static Locator button(Page page, String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  public static Locator link(Page page, String name) {
    return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    visitor =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Visitor.class);
    PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    assertThat(visitor.leave()).isEmpty();
  }
}
