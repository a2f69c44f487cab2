package dev.procession.engine.logfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepRowsTest {
  private static final String STEPS = "case,activity,start time,end time\n";
  private static final String LIFECYCLES = "case,activity,time,lifecycle\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1970-01-01 00:00:00",
        "1969-12-31T19:00:00-05:00",
        "1970-01-01 05:30:00",
        "1969-12-31 16:00:00",
        "1970-01-01 00:00:01",
        "0001-01-01 00:00:00",
        "1899-12-30",
        "1900-01-01 10:15",
        "01.01.1900",
        "1/1/1753 12:00:00 AM",
        "9999-12-31 00:00:00",
        "9999-12-31 23:59:59.997",
        "0000-00-00 00:00:00",
        "00.00.0000"
      })
  void aPlaceholderDateIsAbsentAndIsMentioned(String none) {
    String rows = "1,A,%s,2026-03-02 10:00\n2,A,2026-03-02 09:00,%s\n3,A,,%s\n".replace("%s", none);
    Log log = Log.read(STEPS + rows, "zone", "Europe/Berlin");

    assertThat(log.lines())
        .containsExactly("1 A 2026-03-02T09:00:00Z", "2 A 2026-03-02T08:00:00Z start");
    assertThat(log.badRows()).singleElement().asString().startsWith("4: Expected a time");
    assertThat(log.report().notes())
        .contains("Placeholder dates are read as absent: '" + none + "'.");
  }

  @Test
  void aCloudEventKeepsSuchADateAndItIsMentioned() {
    String event =
        "{'specversion':'1.0','source':'s','subject':'1','type':'A','id':'%1$s','time':'%1$s'}\n"
            .replace('\'', '"');
    Log log =
        Log.read(event.formatted("2026-03-02T09:00:00Z") + event.formatted("0001-01-01T00:00:00Z"));

    assertThat(log.events()).hasSize(2);
    assertThat(log.report().notes()).singleElement().asString().contains("0001-01-01T00:00:00Z");
  }

  @Test
  void aSimulatedLogMayBeginIn1970() {
    assertThat(Log.read(STEPS + "1,A,1970-01-01 00:00,1970-01-01 00:20").lines())
        .containsExactly("1 A 1970-01-01T00:00:00Z start", "1 A 1970-01-01T00:20:00Z complete");
    assertThat(Log.read(STEPS + "1,A,0,60", "time-format", "epoch-seconds").events()).hasSize(2);
  }

  @Test
  void aFieldsPlaceholderIsJudgedByItsOwnColumn() {
    Log log =
        Log.read(
            """
            case,activity,time,born,due,paid
            1,A,2026-03-02,1970-01-01,9999-12-31,1970-01-01
            2,A,2026-03-02,1974-05-06,2026-04-01,0000-00-00
            """);

    assertThat(log.data())
        .containsExactly("{'born':'1970-01-01'}", "{'born':'1974-05-06','due':'2026-04-01'}");
    assertThat(log.report().notes()).anyMatch(note -> note.contains("'due', placeholder dates"));
  }

  @ParameterizedTest
  @CsvSource({"Date, 2026-03-02", "Start Date, 2026-03-02", "End Date, 2026-03-03"})
  void timesOfDayThatShareADateMayLieOverMidnight(String name, String date) {
    Log log =
        Log.read("case,activity," + name + ",Start Time,End Time\n1,A," + date + ",22:00,06:00");

    assertThat(log.lines())
        .containsExactly("1 A 2026-03-02T22:00:00Z start", "1 A 2026-03-03T06:00:00Z complete");
    assertThat(log.report().notes()).anyMatch(note -> note.contains("over midnight"));
  }

  @Test
  void aShiftMayEndAt24() {
    assertThat(Log.read("case,activity,date,start,end\n1,A,2026-03-02,16:00,24:00").lines())
        .endsWith("1 A 2026-03-03T00:00:00Z complete");
  }

  @Test
  void anEndInTheHourThatTheClocksRepeatFollowsItsStart() {
    Log log = Log.read(STEPS + "1,A,2026-10-25 02:50,2026-10-25 02:10", "zone", "Europe/Berlin");

    assertThat(log.lines())
        .containsExactly("1 A 2026-10-25T00:50:00Z start", "1 A 2026-10-25T01:10:00Z complete");
  }

  @ParameterizedTest
  @CsvSource({"Started, Completed", "BEGIN, END", "began, Finished"})
  void everydayWordsStartAndCompleteAStep(String start, String end) {
    String rows = "1,A,2026-03-02 09:00,%s\n1,A,2026-03-02 10:00,%s".formatted(start, end);

    assertThat(Log.read(LIFECYCLES + rows).each(Event::lifecycle))
        .containsExactly("start", "complete");
  }

  @Test
  void anIdentityHasTheLifecycleAsItIsWrittenBecauseLogsHoldIt() {
    assertThat(Log.read(LIFECYCLES + "1,A,2026-03-02 09:00,Completed").each(Event::id))
        .containsExactly("7139595b90478ba0-0");
  }

  @Test
  void lifecyclesThatMakeNoStepAreMentioned() {
    assertThat(Log.read(LIFECYCLES + "1,A,2026-03-02 09:00,Fertig").report().notes())
        .anyMatch(note -> note.startsWith("No row completes a step") && note.contains("'Fertig'"));
  }
}
