package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What all forms that send a file have in common. */
@SharedServer
@Tag(Browsing.TAG)
class UploadsIT {
  private static final String LOG = "Case ID,Activity,Timestamp\n1,Open,2026-03-02 09:00\n";

  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;
  private final Path file;

  UploadsIT(Stack stack, @TempDir Path folder) throws IOException {
    this.stack = stack;
    file = Files.writeString(folder.resolve("chosen.txt"), LOG);
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-01-01T00:00:00Z")));
  }

  @ParameterizedTest
  @CsvSource({"models, model", "models, diagram", "import, log", "monitors, source"})
  void aFileThatWasEditedAfterItWasChosenIsAskedForAgain(String tab, String field)
      throws IOException {
    Locator form = choose(tab, field, "edited-file");
    // The browser notes the file's time when it is first asked about it.
    form.locator("[type=file]").evaluate("input => input.files[0].size");

    Files.writeString(file, LOG + "1,Close,2026-03-03 09:00\n");
    form.locator("button").click();

    assertThat(form.page().locator("#outcome"))
        .containsText("chosen.txt was changed or moved after you chose it. Choose it again.");
    assertThat(form.locator("[type=file]")).hasValue("");
  }

  @Test
  void aSecondClickOrEnterMakesNoSecondImport() {
    Locator form = choose("import", "log", "imported-once");
    Page page = form.page();
    List<String> sent = new ArrayList<>();
    page.onRequest(request -> sent.add(request.method()));

    page.evaluate("const form = document.forms.import; form.requestSubmit(); form.requestSubmit()");
    assertThat(page.locator("#report")).containsText("1 was new and 0 were there already");
    page.locator("[name=process]").press("Enter");
    form.locator("button").click();

    assertThat(page.locator("#report")).isVisible();
    Assertions.assertThat(sent).containsOnlyOnce("POST");
  }

  /** The form that has the field, filled in. */
  private Locator choose(String tab, String field, String process) {
    Page page = BROWSER.open(stack.rig().server().api(), "/operations/" + tab);
    Locator form = page.locator("form:has([type=file][name=" + field + "])");
    form.locator("[type=file]").setInputFiles(file);
    form.locator("[name=process]").all().forEach(input -> input.fill(process));
    return form;
  }
}
