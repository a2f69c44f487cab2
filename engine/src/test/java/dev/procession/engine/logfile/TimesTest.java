package dev.procession.engine.logfile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private static List<String> times(List<String> cells, String... flags) {
    String rows = cells.stream().map(cell -> "1,A,\"" + cell + "\"\n").collect(joining());
    return Log.read("case,activity,time\n" + rows, flags).each(Event::time);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-25T14:05:00Z",
        "2026-03-25T15:05:00.000+01:00",
        "2026-03-25 15:05:00.000000+0100",
        "2026-03-25 09:05:00-05",
        "2026-03-25 14:05:00 UTC",
        "2026-03-25 15:05 CET",
        "2026-03-25T15:05+01:00[Europe/Berlin]",
        "2026/03/25 14:05:00.000",
        "20260325 1405",
        "20260325T140500Z",
        "25.03.2026 14:05",
        "25.3.26 14:05",
        "25-03-2026:14.05",
        "25/3/2026 14:05",
        "3/25/2026 2:05:00 PM",
        "3/25/26, 2:05\u202Fp.m.",
        "25-MAR-26 02.05.00.000000 PM",
        "March 25th, 2026 at 2:05pm",
        "Wed, 25 Mar 2026 14:05:00 GMT",
        "Wed Mar 25 14:05:00 UTC 2026",
        "Wed Mar 25 2026 15:05:00 GMT+0100 (Central European Standard Time)",
        "2026-03-25T14:05Z[UTC]",
        "1774447500",
        "1774447500000"
      })
  void theCommonSpellingsNeedNoFlag(String time) {
    assertThat(times(List.of(time))).containsExactly("2026-03-25T14:05:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "day-first | 02/03/2026 12:00",
        "month-first | 03/02/2026 12:00",
        "dd/MM/yyyy HH:mm | 2/3/2026 12:00",
        "DD.MM.YYYY hh:mm | 02.03.2026 12:00",
        "%m/%d/%y %I:%M %p | 03/02/26 12:00 PM",
        "yy-MM-dd HH:mm:ss.SSS | 26-03-02 12:00:00.0",
        "epoch-millis | 1772452800000",
        "excel | 46083.5"
      })
  void aFormatCanBeNamed(String format, String time) {
    assertThat(times(List.of(time), "time-format", format)).containsExactly("2026-03-02T12:00:00Z");
  }

  @Test
  void oneDateAnywhereInTheFileSettlesTheOrderOfDayAndMonth() {
    assertThat(times(List.of("01/02/2026", "13/02/2026"))).startsWith("2026-02-01T00:00:00Z");
    assertThat(times(List.of("01/02/2026", "02/13/2026"))).startsWith("2026-01-02T00:00:00Z");
  }

  @Test
  void aFileThatLeavesTheOrderOpenOrHasBothIsRefused() {
    assertThatThrownBy(() -> times(List.of("01/01/2026", "01/02/2026")))
        .hasMessageContainingAll("'01/02/2026' on line 3", "--time-format");
    assertThatThrownBy(() -> times(List.of("13/02/2026", "02/13/2026")))
        .hasMessageContainingAll("line 2", "line 3", "--time-format");
  }

  @Test
  void theZoneIsForTimesThatHaveNone() {
    List<String> cells = List.of("2026-01-15 12:00", "2026-07-15 12:00", "2026-07-15 12:00Z");

    assertThat(times(cells, "zone", "Europe/Berlin"))
        .containsExactly("2026-01-15T11:00:00Z", "2026-07-15T10:00:00Z", "2026-07-15T12:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"46083.5", "26-03-02 12:00", "2026-03-02 12:00 XYZ", "05:30.0", "soon"})
  void aColumnThatCouldOnlyBeGuessedAtIsRefused(String time) {
    assertThatThrownBy(() -> times(List.of(time))).hasMessageContainingAll(time, "--time-format");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-30 10:00:00 BST, Europe/London, 2026-03-30T09:00:00Z",
    "2026-03-27 10:00:00 GMT, Europe/London, 2026-03-27T10:00:00Z",
    "2026-10-25 01:30:00 BST, Europe/London, 2026-10-25T00:30:00Z",
    "2026-11-01 01:10:00 EST, UTC, 2026-11-01T06:10:00Z",
    "2026-11-01 01:30:00 EDT, America/New_York, 2026-11-01T05:30:00Z",
    "2026-01-26 10:04:05 CST, America/Chicago, 2026-01-26T16:04:05Z",
    "2026-07-26 10:04:05 CDT, America/Chicago, 2026-07-26T15:04:05Z",
    "2026-01-26 10:04:05 CST, Asia/Shanghai, 2026-01-26T02:04:05Z",
    "2026-01-26 10:04:05 CST, -06:00, 2026-01-26T16:04:05Z",
    "2026-07-01 12:00:00 IST, Asia/Kolkata, 2026-07-01T06:30:00Z",
    "2026-07-01 12:00:00 IST, Europe/Dublin, 2026-07-01T11:00:00Z",
    "2026-07-01 12:00:00 IDT, Asia/Jerusalem, 2026-07-01T09:00:00Z",
    "2026-07-01 12:00:00 WET, UTC, 2026-07-01T12:00:00Z",
    "2026-07-01 12:00:00 MESZ, UTC, 2026-07-01T10:00:00Z",
    "2026-07-01 12:00:00 JST, UTC, 2026-07-01T03:00:00Z",
    "2026-01-01 12:00:00 AEDT, UTC, 2026-01-01T01:00:00Z",
    "2026-07-01 12:00:00 Europe/Paris, UTC, 2026-07-01T10:00:00Z"
  })
  void aZonesAbbreviationNamesAnOffsetWithOrWithoutAPattern(String text, String zone, String time) {
    assertThat(times(List.of(text), "zone", zone)).containsExactly(time);
    assertThat(times(List.of(text), "zone", zone, "time-format", "yyyy-MM-dd HH:mm:ss z"))
        .containsExactly(time);
  }

  @ParameterizedTest
  @CsvSource({"CST, UTC", "BST, UTC", "IST, Europe/London", "CST, America/New_York"})
  void anAbbreviationThatTheZoneDoesNotSettleStopsTheImport(String name, String zone) {
    List<String> cells = List.of("2026-07-01 09:00 UTC", "2026-07-01 10:00 " + name);

    for (String format : List.of("day-first", "%Y-%m-%d %H:%M %Z")) {
      assertThatThrownBy(() -> times(cells, "zone", zone, "time-format", format))
          .hasMessageContainingAll("line 3", name + " is ambiguous", "--zone");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "es | 04/ago/26 11:30 PM | 2026-08-04T23:30:00Z",
        "es-ES | 02/dic./26 9:05 a. m. | 2026-12-02T09:05:00Z",
        "Spanish | mar., 3 de marzo de 2026 9:05 | 2026-03-03T09:05:00Z",
        "de | 2. Mrz 2026 09:05 | 2026-03-02T09:05:00Z",
        "de_DE | Montag, 2. März 2026 um 09:05 Uhr | 2026-03-02T09:05:00Z",
        "fr | 2 févr. 2026 09:05 | 2026-02-02T09:05:00Z",
        "fr | 2 JUIL. 2026 09:05 | 2026-07-02T09:05:00Z",
        "pt-BR | 02/out/2026 09:05 | 2026-10-02T09:05:00Z",
        "fi | 2. marraskuuta 2026 09:05 | 2026-11-02T09:05:00Z",
        "ru | 2 марта 2026 г., 09:05 | 2026-03-02T09:05:00Z"
      })
  void monthsMayBeNamedInTheLanguageThatIsGiven(String locale, String text, String time) {
    assertThat(times(List.of(text), "locale", locale)).containsExactly(time);
  }

  @Test
  void aPatternTakesTheLanguageTooAndAFileThatNeedsOneAsksForIt() {
    List<String> cells = List.of("04/ago/26 11:30 PM", "02/dic/26 9:05 AM");

    assertThat(times(cells, "locale", "es", "time-format", "dd/MMM/yy h:mm a"))
        .containsExactly("2026-08-04T23:30:00Z", "2026-12-02T09:05:00Z");
    assertThatThrownBy(() -> times(cells)).hasMessageContaining("--locale, such as es");
    assertThatThrownBy(() -> times(cells, "time-format", "dd/MMM/yy h:mm a"))
        .hasMessageContaining("--locale");
    assertThat(Log.read("case,activity,time\n1,A,04/mar/26\n1,B,04/abr/26").badRows())
        .singleElement()
        .asString()
        .contains("--locale");
  }

  @Test
  void aNumberThatIsTakenAsACountSince1970IsMentioned() {
    assertThat(Log.read("case,activity,time\n1,A,260302141500").report().notes())
        .singleElement()
        .asString()
        .contains("'260302141500' is 1978-04-01", "--time-format");
  }

  @ParameterizedTest
  @CsvSource({"%d/%m/%y, 25/03/69, 25/03/68", "yyMMdd, 690325, 680325", "ddMMyy, 250369, 250368"})
  void aPatternsYearOfTwoDigitsLiesBetween1969And2068(String format, String first, String last) {
    assertThat(times(List.of(first, last), "time-format", format))
        .containsExactly("1969-03-25T00:00:00Z", "2068-03-25T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({"day-first, 25-03-26 14:05", "month-first, 03-25-26 14:05"})
  void aNamedOrderPutsAShortYearAfterDashesLast(String order, String time) {
    Log log = Log.read("case,activity,time,due\n1,A," + time + "," + time, "time-format", order);

    assertThat(log.lines()).containsExactly("1 A 2026-03-25T14:05:00Z");
    assertThat(log.data()).containsExactly("{'due':'2026-03-25T14:05:00Z'}");
    assertThat(log.report().notes()).noneMatch(note -> note.contains("1970"));
  }
}
