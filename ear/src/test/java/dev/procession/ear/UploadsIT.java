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
import org.junit.jupiter.params.provider.ValueSource;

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
  @ValueSource(strings = {"models", "import", "monitors"})
  void aFileThatWasEditedAfterItWasChosenIsAskedForAgain(String tab) throws IOException {
    Page page = choose(tab, "edited-file");
    // The browser notes the file's time when it is first asked about it.
    page.evaluate("document.querySelector('[type=file]').files[0].size");

    Files.writeString(file, LOG + "1,Close,2026-03-03 09:00\n");
    submit(page).click();

    assertThat(page.locator("#outcome"))
        .containsText("chosen.txt was changed or moved after you chose it. Choose it again.");
    assertThat(page.locator("[type=file]")).hasValue("");
  }

  @Test
  void aSecondClickOrEnterMakesNoSecondImport() {
    Page page = choose("import", "imported-once");
    List<String> sent = new ArrayList<>();
    page.onRequest(request -> sent.add(request.method()));

    page.evaluate("const form = document.forms.import; form.requestSubmit(); form.requestSubmit()");
    assertThat(page.locator("#report")).containsText("1 was new and 0 were there already");
    page.locator("[name=process]").press("Enter");
    submit(page).click();

    assertThat(page.locator("#report")).isVisible();
    Assertions.assertThat(sent).containsOnlyOnce("POST");
  }

  private Page choose(String tab, String process) {
    Page page = BROWSER.open(stack.rig().server().api(), "/operations/" + tab);
    page.locator("[type=file]").setInputFiles(file);
    page.locator("#import [name=process]").all().forEach(field -> field.fill(process));
    return page;
  }

  private static Locator submit(Page page) {
    return page.locator("form:has([type=file]) button");
  }
}
