package dev.procession.engine.logfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
  private static final String HEADER = "Case ID|Activity|Timestamp";
  private static final String MARCH = HEADER + "\n1|A|46083.375@22";

  private static Log read(String rows, String... flags) {
    return Log.read(new Xlsx().sheet("Log", rows).bytes(), flags);
  }

  @Test
  void aSheetGivesTheSameEventsAsItsCsv() {
    String sheet =
        """
        Orders in March

        Case ID|Activity|Timestamp|Price|Paid|Due
        1001|Prüfen|46083.375@22|19.899999999999999@4|<t='b'><v>1</v>|46106@14

        1001|Ship|46083.416666666664@dd.mm.yyyy hh:mm
        """;
    String table =
        """
        Case ID,Activity,Timestamp,Price,Paid,Due
        1001,Prüfen,2026-03-02 09:00,19.9,true,2026-03-25
        1001,Ship,2026-03-02 10:00,,,
        """;

    assertThat(read(sheet, "zone", "Europe/Berlin").events())
        .isEqualTo(Log.read(table, "zone", "Europe/Berlin").events());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "46083@14 | '2026-03-02'",
        "46083.375@14 | '2026-03-02T09:00:00Z'",
        "46083.37500144676@yyyy\\-mm\\-dd\\ hh:mm:ss.000 | '2026-03-02T09:00:00.125Z'",
        "46083.375694@22 | '2026-03-02T09:01:00Z'",
        "46083@[$-409]mmmm d, yyyy;@ | '2026-03-02'",
        "59@14 | '1900-02-28'",
        "0.375@18 | '09:00:00'",
        "1.25@[h]:mm | '30:00:00'",
        "42@00000 | '00042'",
        "0.25@9 | 0.25",
        "5@0 \"days\" | 5",
        "5@[Red]General | 5",
        "1.5E+3@11 | 1500",
        "<><f>1+2</f><v>3</v> | 3",
        "<t='str'><f>A1</f><v>text</v> | 'text'",
        "<t='inlineStr'><is><t>a_x000D_b</t></is> | 'a\\rb'",
        "<t='e'><f>1/0</f><v>#DIV/0!</v> | '#DIV/0!'"
      },
      quoteCharacter = '`')
  void aCellIsWhatItsFormatOrItsFormulasResultSays(String cell, String value) {
    assertThat(read(HEADER + "|x\n1|A|46083@14|" + cell).data())
        .containsExactly("{'x':" + value + "}");
  }

  @Test
  void aWorkbookMayCountItsDaysFrom1904() {
    byte[] workbook =
        new Xlsx().from1904().sheet("Log", HEADER + "\n1|A|44621.375@22\n1|B|44621.5").bytes();

    assertThat(Log.read(workbook, "time-format", "excel").each(Event::time))
        .containsExactly("2026-03-02T09:00:00Z", "2026-03-02T12:00:00Z");
  }

  @Test
  void timesOfDayTakeTheirDayFromADateCell() {
    assertThat(
            read("Case|Task|Date|Start|End\n1|A|46083@14|0.91666666666666663@20|0.25@h:mm").lines())
        .containsExactly("1 A 2026-03-02T22:00:00Z start", "1 A 2026-03-03T06:00:00Z complete");
  }

  @Test
  void aPatternIsForTheDatesThatAreText() {
    assertThat(
            read(MARCH + "\n1|B|03/02/2026 10h00", "time-format", "MM/dd/yyyy HH'h'mm")
                .each(Event::time))
        .containsExactly("2026-03-02T09:00:00Z", "2026-03-02T10:00:00Z");
  }

  @Test
  void numberCellsDoNotDependOnTheDecimalMarkOfTexts() {
    assertThat(read(HEADER + "|n\n1|A|46083@14|1.234\n1|B|46083@14|19,5").data())
        .containsExactly("{'n':1.234}", "{'n':19.5}");
  }

  @Test
  void aNumberAsAnIdHasAllItsDigitsUnlessItHasLostSome() {
    String rows = HEADER + "\n7.0|A|46083@14\n1.23456789012E+11|A|46083@14\n4E+12@11|A|46083@14";

    assertThat(read(rows).each(Event::subject))
        .containsExactly("7", "123456789012", "4000000000000");
    assertThatThrownBy(() -> read(rows + "\n1.23456789012345E+17|A|46083@14"))
        .hasMessageContainingAll("line 5", "rounded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<v/>", "<v>0</v>"})
  void aFormulaWithoutASavedResultIsNotTakenForAnEmptyCellOrZero(String result) {
    String formula = "<><f>C1+1</f>" + result;
    byte[] asTime = new Xlsx().uncalculated().sheet("Log", MARCH + "\n1|B|" + formula).bytes();
    byte[] asField =
        new Xlsx().uncalculated().sheet("Log", HEADER + "|n\n1|A|46083@14|" + formula).bytes();

    assertThatThrownBy(() -> Log.read(asTime))
        .hasMessageContainingAll("'Timestamp'", "line 3", "without a saved result");
    assertThat(Log.read(asField).report().notes())
        .anyMatch(note -> note.contains("'n' has formulas without a saved result"));
  }

  @Test
  void aFormulasResultMayBeEmptyOrZero() {
    Log log =
        read("Case|Task|Start|End|n\n1|A|46083@14|<t='str'><f>X1</f><v/>|<><f>X2</f><v>0</v>");

    assertThat(log.lines()).containsExactly("1 A 2026-03-02T00:00:00Z start");
    assertThat(log.data()).containsExactly("{'n':0}");
  }

  @Test
  void theOnlyVisibleSheetWithALogIsTakenAndNamed() {
    Xlsx workbook =
        new Xlsx().sheet("Notes", "Read me").hiddenSheet("Old", MARCH).sheet("March", MARCH);

    assertThat(Log.read(workbook.bytes()).report().notes())
        .contains("The sheet 'March' is read; --sheet chooses among 'Notes', 'Old', 'March'.");
  }

  @Test
  void ofSeveralSheetsWithALogOneMustBeChosen() {
    byte[] workbook =
        new Xlsx().sheet("March", MARCH).sheet("April", HEADER + "\n2|A|46113@14").bytes();

    assertThatThrownBy(() -> Log.read(workbook))
        .hasMessageEndingWith("--sheet among: 'March', 'April'");
    assertThatThrownBy(() -> Log.read(workbook, "sheet", "May"))
        .hasMessageContainingAll("'May'", "'April'");
    assertThat(Log.read(workbook, "sheet", "april").lines())
        .containsExactly("2 A 2026-04-01T00:00:00Z");
    assertThat(Log.read(workbook, "sheet", "2")).isEqualTo(Log.read(workbook, "sheet", "April"));
  }

  @Test
  void aBadRowIsNamedByItsNumberInTheSheet() {
    assertThat(read("\n" + MARCH + "\n\n|B|46083@14").badRows())
        .containsExactly("5: Expected an instance ID, but found none");
  }

  @Test
  void aWorkbookThatUnpacksToMoreThanTheHeapHoldsIsRefused() {
    byte[] workbook = new Xlsx().sheet("Log", MARCH + "|" + "x".repeat(200_000)).bytes();

    assertThatThrownBy(() -> Log.read(workbook, Log.options().within(1 << 20)))
        .hasMessageContaining("bytes of a workbook's texts");
  }
}
