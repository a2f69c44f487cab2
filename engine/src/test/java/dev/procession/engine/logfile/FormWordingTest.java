package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.logfile.row.LogFileException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormWordingTest {
  /** The refusal, or the notes and bad rows. */
  private static String messages(String file, String wording) {
    try {
      Log log = Log.read(file.replace('~', '\n').getBytes(ISO_8859_1), "wording", wording);
      return log.report().notes() + " " + log.badRows();
    } catch (LogFileException e) {
      return String.valueOf(e.getMessage());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Nr,activity,time~1,A,2026-03-02 | --instance | Column of the instance",
        "case,activity,Tag,time~1,A,2026-03-02,09:00 | --date | Column of the day",
        "case,activity,time~1,A,2026-03-02 | --zone | Time zone",
        "case,activity,time~1,A,2026-03-02 09:00 CST | --zone | Time zone",
        "case,activity,time~1,A,01/02/2026 | --time-format | Time format",
        "case,activity,time~1,A,2026-03-02~1,B,soon | --time-format | Time format",
        "case,activity,time~1,A,2 dic 2026 | --locale | Language of dates",
        "case,activity,time~1,Prüfen,2026-03-02 | --encoding | Encoding",
        "case;activity;time;n~1;A;2026-03-02;1.234 | --decimal | Decimal mark",
        "case,activity,time,n~1,A,2026-03-02,1~1,B,2026-03-02,? | --missing | Text that means no value",
        "<log><trace><event/></trace></log> | --type | Column of the activity"
      })
  void aMessageNamesAFlagToTheCommandAndAFieldToTheForm(String file, String flag, String field) {
    assertThat(messages(file, "flags")).contains(flag).doesNotContain("the field");
    assertThat(messages(file, "form")).contains("the field '" + field + "'").doesNotContain("--");
  }
}
