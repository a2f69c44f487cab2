package dev.procession.ear.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.procession.cli.client.Endpoint;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Someone with the Chromium that is on the PATH. Without one the test is skipped or, under {@code
 * procession.requireBrowser}, fails.
 */
public final class Visitor implements AutoCloseable {
  private static final List<String> NAMES =
      List.of("chromium", "chromium-browser", "google-chrome");
  private static final double TIMEOUT_MILLIS = 60_000;

  private final Playwright playwright;
  private final Browser browser;
  private final List<String> complaints = new ArrayList<>();

  public Visitor() {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    if (chromium.isEmpty()) {
      assertThat(Boolean.getBoolean("procession.requireBrowser"))
          .as("Chromium is absent")
          .isFalse();
      System.err.println("Skipping the browser tests: no Chromium is on the PATH.");
    }
    assumeTrue(chromium.isPresent(), "No Chromium is on the PATH");
    playwright = Playwright.create();
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium.get())
                    .setArgs(List.of("--disable-gpu")));
  }

  /** Opens an address in a new session, and signs in on the way. */
  public Page open(Endpoint server, String route) {
    String site = server.address().toString();
    Page page = browser.newContext(new Browser.NewContextOptions().setBaseURL(site)).newPage();
    page.setDefaultTimeout(TIMEOUT_MILLIS);
    page.onPageError(complaints::add);
    page.onDialog(
        dialog -> {
          if (!dialog.type().equals("confirm")) {
            complaints.add("A dialog: " + dialog.message());
          }
          dialog.accept();
        });
    page.onConsoleMessage(
        message -> {
          if (message.text().contains("Content Security Policy")) {
            complaints.add(message.text());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().startsWith(site)) {
            complaints.add("A request to another host: " + request.url());
          }
        });
    page.navigate(route);
    page.getByLabel("User name").fill(server.user());
    page.getByLabel("Password").fill(server.password());
    page.getByLabel("Password").press("Enter");
    page.waitForURL(url -> !url.contains("/login"));
    return page;
  }

  /** Closes all pages, and gives their script errors, dialogs and requests to other hosts. */
  List<String> leave() {
    browser.contexts().forEach(context -> context.close());
    List<String> found = List.copyOf(complaints);
    complaints.clear();
    return found;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
