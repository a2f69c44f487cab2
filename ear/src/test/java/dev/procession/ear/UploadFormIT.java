package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.logfile.Xlsx;
import dev.procession.engine.logfile.row.ImportOption;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The form that imports a log, with its options. */
@SharedServer
@Tag(Browsing.TAG)
class UploadFormIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Stack stack;

  UploadFormIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void everyOptionIsAFieldOfTheFormAndAFlagOfTheCommand() {
    Page page = BROWSER.open(stack.user("upload-options", "admin"), "/operations/import");
    String help = Stack.runAlone("import", "--help").done();

    for (ImportOption option : ImportOption.values()) {
      assertThat(page.getByLabel(option.label())).hasAttribute("name", option.flag());
      Assertions.assertThat(help).contains("--" + option.flag() + "=");
    }
  }

  @Test
  void aWorkbookAsksForItsSheetAndGivesItsDateCells() {
    String header = "Case ID|Activity|Timestamp\n";
    Xlsx workbook =
        new Xlsx()
            .sheet("March", header + "1|Open|46083.375@22")
            .sheet("April", header + "123456789012|Open|46113.375@22");
    Page page = upload("upload-workbook", workbook.bytes());

    assertThat(page.locator("#outcome"))
        .containsText("the field 'Sheet of the workbook' among: 'March', 'April'");
    page.getByLabel("Sheet of the workbook").fill("April");
    page.getByLabel("Time zone").fill("Europe/Berlin");
    button(page, "Import").click();

    assertThat(page.locator("#report")).containsText("Europe/Berlin (see the field 'Time zone')");
    Assertions.assertThat(stack.instance("upload-workbook", "123456789012").toString())
        .contains("2026-04-01T07:00:00Z");
  }

  @Test
  void eachMessageNamesTheFieldThatMendsIt() {
    String table = "Clave;Activity;Día;Time;Importe\nP-1;Alta;04/ago/26;23:30;1.234\n";
    Page page = upload("upload-mended", table.getBytes(UTF_8));

    mend(page, "Column of the instance", "Clave");
    mend(page, "Column of the day", "Día");
    mend(page, "Language of dates", "es");

    assertThat(page.locator("#report")).containsText("the field 'Decimal mark'");
    assertThat(page.locator("main")).not().containsText("--");
    Assertions.assertThat(stack.instance("upload-mended", "P-1").toString())
        .contains("2026-08-04T23:30:00Z");
  }

  private static void mend(Page page, String field, String value) {
    assertThat(page.locator("#outcome")).containsText("the field '" + field + "'");
    assertThat(page.locator("#outcome")).not().containsText("--");
    page.getByLabel(field).fill(value);
    button(page, "Import").click();
  }

  private Page upload(String process, byte[] file) {
    Page page = BROWSER.open(stack.user(process, "admin"), "/operations/import");
    page.getByLabel("File").setInputFiles(new FilePayload("log", "application/octet-stream", file));
    page.locator("[name=process]").fill(process);
    page.getByText("Columns and spellings").click();
    button(page, "Import").click();
    return page;
  }
}
