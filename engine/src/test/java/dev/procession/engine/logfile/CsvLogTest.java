package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.procession.api.Event;
import dev.procession.engine.logfile.row.LogFileException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLogTest {
  private static final String HEADER = "case,activity,time\n";
  private static final String CLEAN =
      """
      Case ID,Activity,Timestamp,Price
      007,Prüfen,2026-03-02 09:00,19.90
      NA,Ship,2026-03-02 10:00,5
      """;

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.strip(),
        CLEAN.replace("ü", "u\u0308"),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(",", " , "),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replace("\n", ",,\n,,,,,\n\n"),
        "sep=;\n" + CLEAN.replace(',', ';'),
        "sep=~\r\n" + CLEAN.replace(',', '~'),
        "\"sep=^\"\n" + CLEAN.replace(',', '^'),
        "Orders, March\n\nMade by the shop,,,\n" + CLEAN,
        CLEAN.replace("NA,", "Case ID,Activity,Timestamp,Price\nNA,"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void aTableGivesTheSameEventsHoweverItIsSaved(String table) {
    Log log = Log.read(table);

    assertThat(log.lines())
        .containsExactly("007 Prüfen 2026-03-02T09:00:00Z", "NA Ship 2026-03-02T10:00:00Z");
    assertThat(log.data()).containsExactly("{'Price':19.90}", "{'Price':5}");
    assertThat(log.events()).isEqualTo(Log.read(CLEAN).events());
    assertThat(log.badRows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "case:concept:name,concept:name,time:timestamp",
        "CASE ID,ACTIVITY,COMPLETE TIMESTAMP",
        "case_id,activity_name,end_time",
        "CaseID,ActivityID,CompleteTimestamp"
      })
  void theUsualNamesNeedNoFlags(String header) {
    Log log = Log.read(header + "\n1,A,2026-03-02 09:00");

    assertThat(log.lines()).containsExactly("1 A 2026-03-02T09:00:00Z");
    assertThat(String.join(",", log.report().columns().values())).isEqualTo(header);
  }

  @Test
  void otherNamesAreListedWithTheFlagsThatAreMissing() {
    String table = "number;Activity;when\n1;A;2026-03-02";

    assertThatThrownBy(() -> Log.read(table))
        .hasMessage(
            "Name the columns to use with --instance and --time."
                + " The file has: 'number', 'Activity', 'when'");
    assertThatThrownBy(() -> Log.read(table, "instance", "id", "time", "when"))
        .hasMessageStartingWith("Expected the column 'id' that --instance names");
    assertThat(Log.read(table, "instance", "NUMBER", "time", "when").report().columns())
        .containsExactly(
            entry("instance", "number"), entry("type", "Activity"), entry("time", "when"));
  }

  @Test
  void aRowWithAStartAndAnEndGivesBothEventsAndOneWithNoStartAnInstant() {
    Log log =
        Log.read(
            """
            case,activity,start time,end time,lifecycle,cost
            1,A,2026-03-02 09:00,2026-03-02 10:00,complete,3
            1,A,,2026-03-02 09:30,complete,4
            1,B,2026-03-02 10:30,,,5
            """);

    assertThat(log.lines())
        .containsExactly(
            "1 A 2026-03-02T09:00:00Z start",
            "1 A 2026-03-02T10:00:00Z complete",
            "1 A 2026-03-02T09:30:00Z",
            "1 B 2026-03-02T10:30:00Z start");
    assertThat(log.data()).containsExactly("null", "{'cost':3}", "{'cost':4}", "{'cost':5}");
    assertThat(log.events().get(0).stepId()).isNotNull().isEqualTo(log.events().get(1).stepId());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date,time | 25.03.2026,9:15",
        "Event Date,Event Time | 2026-03-25 00:00:00,09:15:00",
        "Date,Time | 3/25/2026 12:00:00 AM,9:15 AM",
        "Date,Time | 2026-03-25T00:00:00Z,09:15",
        "Date,Time | 2026-03-25 00:00:00.000+00:00,09:15",
        "Date,Start Time | 3/25/2026,9:15 AM",
        "DATE,TIME | 20260325,091500"
      })
  void aDateAndATimeOfDayMayHaveAColumnEach(String names, String cells) {
    assertThat(Log.read("case,activity," + names + "\n1,A," + cells).lines())
        .containsExactly("1 A 2026-03-25T09:15:00Z");
  }

  @Test
  void aStartAndAnEndMayShareTheirDateOrHaveOneEach() {
    for (String names : List.of("Date,Start,End", "Start Date,Start Time,End Time")) {
      assertThat(Log.read("Case,Task," + names + "\n1,A,2026-03-02,9:00,10:00").lines())
          .containsExactly("1 A 2026-03-02T09:00:00Z start", "1 A 2026-03-02T10:00:00Z complete");
    }
    String header = "Case,Task,Start Date,Start Time,End Date,End Time\n";
    assertThat(Log.read(header + "1,A,2026-03-02,9:00,2026-03-04,10:00").lines())
        .containsExactly("1 A 2026-03-02T09:00:00Z start", "1 A 2026-03-04T10:00:00Z complete");
  }

  @Test
  void aDateBesideAWholeTimeIsAFieldAndATimeOfDayWithoutOneAsksForIt() {
    assertThat(Log.read("case,activity,date,time\n1,A,2026-01-01,2026-03-02 09:00").data())
        .containsExactly("{'date':'2026-01-01'}");
    assertThatThrownBy(() -> Log.read("case,activity,Tag,time\n1,A,2026-01-01,09:00"))
        .hasMessageContaining("--date");
  }

  @Test
  void theColumnsThatAreListedAreThoseOfTheHeaderWhateverTheRowsSay() {
    assertThatThrownBy(() -> Log.read("No;Changed;Status\n1-3;2026-03-02 09:00;Completed"))
        .hasMessageEndingWith("'No', 'Changed', 'Status'");
    assertThatThrownBy(() -> Log.read(",No,Changed,Status\n0,1-3,2026-03-02 09:00,Queued"))
        .hasMessageEndingWith("'', 'No', 'Changed', 'Status'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CHECK IN", "Check in.", "Check  in", "\uFF23heck in"})
  void anActivityThatIsTypedInTwoWaysIsMentioned(String other) {
    assertThat(
            Log.read(HEADER + "1,Check in,2026-03-02\n2," + other + ",2026-03-02").report().notes())
        .anyMatch(note -> note.endsWith("'Check in' and '" + other + "'."));
  }

  @Test
  void theNumberOfAnActivityIsNotTakenForItsName() {
    assertThat(Log.read("Case #,Activity #,Activity,Time\n1,7,A,2026-03-02").lines())
        .containsExactly("1 A 2026-03-02T00:00:00Z");
  }

  @Test
  void theStartThatPm4pyAddsCountsBesideTheColumnsThatItKeeps() {
    String table =
        """
        case,activity,Start Timestamp,Complete Timestamp,time:timestamp,start_timestamp
        1,A,2026/03/02 09:00,2026/03/02 10:00,2026-03-02 10:00Z,2026-03-02 09:00Z
        """;
    assertThat(Log.read(table).lines())
        .containsExactly("1 A 2026-03-02T09:00:00Z start", "1 A 2026-03-02T10:00:00Z complete");
  }

  @Test
  void aRowThatLastsKeepsItsStartWhateverItsLifecycle() {
    String table =
        """
        case,activity,start time,end time,lifecycle
        1,A,2026-03-02 08:00,2026-03-02 08:00,schedule
        1,A,2026-03-02 09:00,2026-03-02 10:00,START
        1,B,2026-03-02 11:00,2026-03-02 12:00,ate_abort
        """;
    assertThat(Log.read(table).lines())
        .containsExactly(
            "1 A 2026-03-02T08:00:00Z schedule",
            "1 A 2026-03-02T09:00:00Z start",
            "1 A 2026-03-02T10:00:00Z complete",
            "1 B 2026-03-02T11:00:00Z start",
            "1 B 2026-03-02T12:00:00Z ate_abort");
  }

  @Test
  void bytesThatDoNotFitAreNamedByTheirLine() {
    String table = HEADER + "1,A,2026-03-02\r\n".repeat(5_000) + "1,Prüfen,2026-03-02";
    assertThatThrownBy(() -> Log.read(table.getBytes(ISO_8859_1)))
        .hasMessageContaining("line 5002.");
  }

  @Test
  void equalRowsAreEventsOfTheirOwnAndKeepTheirIdentityInALaterExport() {
    String twice = "1,A,2026-03-02 09:00\n".repeat(2);
    Log first = Log.read(HEADER + twice);
    Log later = Log.read(HEADER + "2,A,2026-03-01\n1,B,2026-03-03\n" + twice);

    assertThat(first.each(Event::id)).hasSize(2).doesNotHaveDuplicates();
    assertThat(later.events()).hasSize(4).containsAll(first.events());
  }

  @Test
  void anIdentityNeverChangesBecauseLogsHoldIt() {
    assertThat(Log.read(HEADER + "1,A,2026-03-02 09:00").each(e -> e.source() + " " + e.id()))
        .containsExactly("import ca78f618ba34937d-0");
  }

  @Test
  void caseColumnsAreFieldsOfTheEarliestEvent() {
    Log log =
        Log.read(
            """
            case:concept:name,concept:name,time:timestamp,case:region
            1,B,2026-03-03,North
            1,A,2026-03-02,North
            """);

    assertThat(log.data()).containsExactly("null", "{'region':'North'}");
  }

  @Test
  void fieldsAreWhatMostOfTheirColumnIsAndAbsentValuesAreLeftOut() {
    Log log =
        Log.read(
            """
            case,activity,time,zip,paid,due,amount,name
            1,A,2026-03-02,01234,TRUE,25/03/2026,"1,234.50",Nan
            1,B,2026-03-02,54321,false,01/04/2026 09:00,nan,?
            1,C,2026-03-02,,NaN,soon,7,nan
            """,
            "missing",
            "?");

    assertThat(log.data())
        .containsExactly(
            "{'zip':'01234','paid':true,'due':'2026-03-25','amount':1234.50,'name':'Nan'}",
            "{'zip':'54321','paid':false,'due':'2026-04-01T09:00:00Z'}",
            "{'due':'soon','amount':7}");
  }

  @Test
  void naIsAbsentAmongNumbersAndAnyOtherTextThereIsMentioned() {
    Log log =
        Log.read(
            """
            case,activity,time,amount,country
            1,A,2026-03-02,NA,NA
            1,B,2026-03-02,NA,DE
            1,C,2026-03-02,5,FR
            1,D,2026-03-02,#DIV/0!,NA
            """);

    assertThat(log.data())
        .containsExactly(
            "{'country':'NA'}",
            "{'country':'DE'}",
            "{'amount':5,'country':'FR'}",
            "{'amount':'#DIV/0!','country':'NA'}");
    assertThat(log.report().notes()).anyMatch(note -> note.contains("'#DIV/0!' on line 5"));
  }

  @Test
  void amountsAreNumbersUnlessTheirCurrenciesDiffer() {
    Log log =
        Log.read(
            """
            case;activity;time;a;b;c;mixed;label
            1;A;2026-03-02;$1,234.50;19,90 €;5,25-;$1;(1)
            1;B;2026-03-02;($5.25);-3,00 €;7;€2;(2)
            """);

    assertThat(log.data())
        .containsExactly(
            "{'a':1234.50,'b':19.90,'c':-5.25,'mixed':'$1','label':'(1)'}",
            "{'a':-5.25,'b':-3.00,'c':7,'mixed':'€2','label':'(2)'}");
  }

  @Test
  void aNumberThatDependsOnTheDecimalMarkIsNotGuessed() {
    String table = "case;activity;time;amount\n1;A;2026-03-02;1.234";

    assertThat(Log.read(table).data()).containsExactly("{'amount':'1.234'}");
    assertThat(Log.read(table).report().notes()).anyMatch(note -> note.contains("--decimal"));
    assertThat(Log.read(table, "decimal", "comma").data()).containsExactly("{'amount':1234}");
  }

  @Test
  void aBadRowIsNamedByItsLineAndTheOthersAreRead() {
    Log log =
        Log.read(
            """
            A title
            case,activity,start time,end time
            1,"Two
            lines",,2026-03-02
            ,A,,2026-03-02
            1,,,2026-03-02
            1,A,,2026-02-30
            1,A,2026-03-03,2026-03-02
            1,A,,2026-03-02,more
            1,A,,
            """);

    assertThat(log.lines()).containsExactly("1 Two lines 2026-03-02T00:00:00Z");
    assertThat(log.badRows())
        .containsExactly(
            "5: Expected an instance ID, but found none",
            "6: Expected an activity, but found none",
            "7: Expected a time (see --time-format), but found '2026-02-30'",
            "8: Expected an end no earlier than the start 2026-03-03, but found '2026-03-02'",
            "9: Expected 4 cells, but found 5; a cell that holds the separator needs quotes",
            "10: Expected a time, but found none");
  }

  @Test
  void aRowPastALimitIsABadRow() {
    String rows = "%s,A,2026-03-02,\n1,A,2026-03-02,%s\n1,B,2026-03-02,";

    assertThat(
            Log.read(
                    "case,activity,time,note\n"
                        + rows.formatted("x".repeat(513), "x".repeat(1 << 20)))
                .badRows())
        .satisfiesExactly(
            row -> assertThat(row).startsWith("2:").contains("512 bytes"),
            row -> assertThat(row).startsWith("3:").contains("1 MiB"));
  }

  @Test
  void aQuoteThatNeverClosesStopsTheImportInPlaceOfSwallowingRows() {
    assertThatThrownBy(
            () -> Log.read(HEADER + "1,A,2026-03-02\n1,\"B,2026-03-02\n1,C,2026-03-02\n"))
        .hasMessage("Expected the quote that opens on line 3 to be closed.");
  }

  @Test
  void bytesThatAreNotUtf8NeedTheirEncodingNamedOrMarked() {
    Log clean = Log.read(CLEAN);

    assertThatThrownBy(() -> Log.read(CLEAN.getBytes(ISO_8859_1)))
        .hasMessageContaining("--encoding");
    assertThat(Log.read(CLEAN.getBytes(ISO_8859_1), "encoding", "windows-1252")).isEqualTo(clean);
    assertThat(Log.read(CLEAN.getBytes(UTF_16))).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n\n", HEADER, HEADER + ",A,2026-03-02"})
  void aFileWithoutEventsIsRefused(String table) {
    assertThatThrownBy(() -> Log.read(table)).isInstanceOf(LogFileException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"Big\" order", "\"open", "\"", "5\" disk"})
  void aStrayQuoteBetweenTabsIsText(String activity) {
    String table = "case\ttime\tactivity\n1\t2026-03-02\t%s\n1\t2026-03-03\tPipe 12\"\n";

    assertThat(Log.read(table.formatted(activity)).each(Event::type))
        .containsExactly(activity, "Pipe 12\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"A B\"", "\"A\nB\"", "\"A\tB\""})
  void quotesBetweenTabsStillEncloseACell(String activity) {
    assertThat(Log.read("case\ttime\tactivity\n1\t2026-03-02\t" + activity).each(Event::type))
        .containsExactly("A B");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Time", "Date", "End Time", "Start Time", "Complete Timestamp"})
  void aStartAndAnEndThatAllRowsOfAnInstanceShareAreFields(String time) {
    String rows =
        """
        1,A,2026-03-01,2026-03-09,2026-03-02 09:00
        2,A,2026-03-02,,2026-03-03 09:00
        1,B,2026-03-01,2026-03-09,2026-03-04 09:00
        """;
    Log log = Log.read("case,activity,startdate,End Date," + time + "\n" + rows);

    assertThat(log.lines())
        .containsExactly(
            "1 A 2026-03-02T09:00:00Z", "2 A 2026-03-03T09:00:00Z", "1 B 2026-03-04T09:00:00Z");
    assertThat(log.data()).startsWith("{'startdate':'2026-03-01','End Date':'2026-03-09'}");
    assertThat(log.report().notes()).anyMatch(note -> note.contains("the same in all rows"));
  }

  @Test
  void aStartDateIsTheRowsIfItVariesOrIsNamedOrNoOtherTimeIsThere() {
    String table = "case,activity,Start Date,End Date\n1,A,2026-03-01,2026-03-03\n1,B,%s,%s";

    assertThat(Log.read(table.formatted("2026-03-03", "2026-03-04")).events()).hasSize(4);
    assertThat(Log.read(table.formatted("2026-03-01", "2026-03-03")).events()).hasSize(4);
    String sharedStart = table.formatted("2026-03-01", "2026-03-04");
    assertThat(Log.read(sharedStart).events()).hasSize(2);
    assertThat(Log.read(sharedStart, "start", "Start Date").events()).hasSize(4);
  }

  private static Log amounts(String cells) {
    return Log.read(
        "case,activity,time,n\n" + cells.replaceAll("([^|]+)\\|?", "1,A,2026-03-02,\"$1\"\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12.500|1.250.000",
        "12,500|1,250,000",
        "12 500|1\u00A0250\u00A0000",
        "12'500|1250000"
      })
  void digitsInGroupsAreOneNumber(String cells) {
    assertThat(amounts(cells).data()).containsExactly("{'n':12500}", "{'n':1250000}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"12.500|7", "1.250.000|19.90", "12.500|1.250.000|19.90"})
  void aPointThatMayGroupDigitsIsMentioned(String cells) {
    assertThat(amounts(cells).report().notes()).anyMatch(note -> note.contains("on line 2"));
  }

  @Test
  void anIpAddressIsNoNumberInGroups() {
    assertThat(amounts("192.168.100.101").data()).containsExactly("{'n':'192.168.100.101'}");
  }
}
