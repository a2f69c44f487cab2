package dev.procession.engine.logfile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceIdsTest {
  private static String table(String... ids) {
    return Stream.of(ids)
        .map(id -> "\"" + id.replace("\"", "\"\"") + "\",A,2026-03-02\n")
        .collect(joining("", "case,activity,time\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.71E+11", "4,71123E+15", "4.71123e+17", "5E+12"})
  void idsThatASpreadsheetHasRoundedAreRefused(String id) {
    assertThatThrownBy(() -> Log.read(table("17", id)))
        .hasMessageContainingAll(id, "line 3", "a spreadsheet has rounded the IDs");
  }

  @Test
  void anExportKeepsEveryIdAndMentionsOneThatLooksRounded() {
    String header = "case:concept:name,concept:name,time:timestamp,procession:type,procession:id\n";
    Log log = Log.read(header + "NULL,A,2026-03-02,,e1\n4.71E+11,A,2026-03-02,,e2");

    assertThat(log.each(Event::subject)).containsExactly("NULL", "4.71E+11");
    assertThat(log.report().notes())
        .anyMatch(note -> note.contains("rounded IDs such as '4.71E+11'"));
  }

  @Test
  void longIdsThatAllEndInZerosAreMentioned() {
    assertThat(Log.read(table("471123456789012000", "471123456789013000")).report().notes())
        .anyMatch(note -> note.contains("15th digit"));
  }

  @ParameterizedTest
  @CsvSource({"7, 7.0", "7.00, 7", "1001, 1.001E+03"})
  void oneNumberInTwoSpellingsIsRefused(String first, String second) {
    assertThatThrownBy(() -> Log.read(table(first, "8", second)))
        .hasMessageContainingAll("'" + first + "'", "'" + second + "'");
  }

  @Test
  void idsThatOnlyLookSpoiledStayAsTheyAre() {
    String[] ids = {"7.0", "8", "8.1", "8.10", "12E45", "1e+05", "NA", "NAN", "[9]", "{a-b}"};

    assertThat(Log.read(table(ids), "missing", "NA").each(Event::subject)).containsExactly(ids);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "null", "(null)", "None", "nan", "\\N", "#N/A", "#REF!", "?"})
  void aRowWhoseIdSaysThatItHasNoneIsABadRow(String id) {
    Log log = Log.read(table("1", id), "missing", "?");

    assertThat(log.each(Event::subject)).containsExactly("1");
    assertThat(log.badRows())
        .containsExactly("3: Expected an instance ID, but found none: '" + id + "' means no ID");
  }

  @ParameterizedTest
  @ValueSource(strings = {"['a', 'b']", "['a']", "[\"a\"]", "[1, 2]", "{a,b}"})
  void cellsThatAreListsAreRefused(String id) {
    assertThatThrownBy(() -> Log.read(table(id))).hasMessageContainingAll("lists", "--instance");
  }
}
