package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SharedServer
class SameAnswerIT {
  private static final String MODEL =
      """
      process: %s
      %s
      fields: {n: integer, x: float}
      events: {Begin: , End: }
      end: [End]
      metrics:
        n: {type: integer, set: {any: event.n}}
        x: {type: float, set: {any: event.x}}
        digits: {type: integer, initial: 0, set: {Begin: digits * 10 + event.n}}
      kpis:
        begun: {count: instances}
        mean: {avg: x}
        total: {sum: n}
        most: {max: n}
        middle: {median: n}
        lasted: {avg: duration}
      """;
  private static int processes;

  private final String process = "same-" + ++processes;
  private final Stack stack;

  SameAnswerIT(Stack stack) {
    this.stack = stack;
  }

  @Test
  void anEndThatArrivesBeforeTheStartCompletesTheInstanceWithItsDuration() {
    deploy("");
    stack.sendOneByOne(
        event(process, "A", "End").at("2026-03-29T03:30:00+02:00"),
        event(process, "A", "Begin").at("2026-03-29T01:30:00+01:00"));
    assertThat(stack.instance(process, "A").path("status").asText()).isEqualTo("completed");
    assertThat(value("lasted")).isEqualTo("3600");
  }

  @Test
  void daysAreThoseOfTheModelsZoneAlsoWhenTheClocksChange() {
    deploy("zone: America/New_York");
    begin(
        "2019-11-03T04:30:00Z",
        "2019-11-03T05:30:00Z",
        "2019-11-03T06:30:00Z",
        "2019-11-04T04:30:00Z",
        "2019-11-04T05:30:00Z");
    JsonNode series = stack.kpi(process, "begun?step=day&from=2019-11-03&to=2019-11-05");
    assertThat(series.path("series").findValuesAsText("value")).containsExactly("4", "1");
  }

  @Test
  void daysAndMonthsBeginOnTheHalfHourInKolkata() {
    deploy("zone: Asia/Kolkata");
    begin("2026-01-31T18:29:59Z", "2026-01-31T18:30:00Z", "2026-02-01T18:29:59Z");
    JsonNode days = stack.kpi(process, "begun?step=day&from=2026-01-31&to=2026-02-02");
    JsonNode months = stack.kpi(process, "begun?step=month");
    assertThat(days.path("series").findValuesAsText("value")).containsExactly("1", "2");
    assertThat(months.path("series").findValuesAsText("value")).startsWith("1", "2");
  }

  @Test
  void notANumberIsLeftOutOfAnAverage() {
    deploy("");
    stack.send(
        Stream.of("1", "2", "'NaN'", "4", "6")
            .map(x -> event(process, "I" + x, "Noted").data("{'x': " + x + "}"))
            .toArray());
    assertThat(value("mean")).isEqualTo("3.25");
  }

  @Test
  void anIntegerBeyondTheReachOfFloatsStaysExact() {
    deploy("");
    stack.send(event(process, "A", "Noted").data("{'n': 9007199254740993}"));
    assertThat(stack.instance(process, "A").at("/values/n").asText()).isEqualTo("9007199254740993");
    assertThat(value("total")).isEqualTo("9007199254740993");
    assertThat(value("most")).isEqualTo("9007199254740993");
  }

  @Test
  void aLateEventTakesTheOldShareOutOfMaximumAndMedian() {
    stack
        .rig()
        .deploy(
            process,
            MODEL.formatted(process, "").replace("{any: event.n}", "{any: event.n}, keep: first"));
    stack.sendOneByOne(digit("A", 9), digit("B", 2));
    assertThat(value("most")).isEqualTo("9");
    stack.send(digit("A", 1));
    assertThat(value("most")).isEqualTo("2");
    assertThat(value("middle")).isEqualTo("1.5");
  }

  @Test
  void duplicatesAreDroppedInOneBatchAndAfterTheEnd() {
    deploy("");
    long duplicates = stack.count("duplicates");
    Sample first = digit("A", 1);
    stack.send(first, first, digit("A", 2), event(process, "A", "End"));
    stack.send(first);
    assertThat(digits("A")).isEqualTo(12);
    assertThat(stack.count("duplicates")).isEqualTo(duplicates + 2);
  }

  @Test
  void aSequenceWaitsForItsGapUntilTheTimeoutAndStillTakesTheStraggler() {
    deploy("order: sequence\ngapTimeout: 1s");
    stack.send(digit("A", 1).with("instanceseq", 1), digit("A", 3).with("instanceseq", 3));
    assertThat(digits("A")).isEqualTo(13);
    stack.send(digit("A", 9).with("instanceseq", 2));
    assertThat(digits("A")).isEqualTo(193);
  }

  @Test
  void arrivalOrderIgnoresTheTimes() {
    deploy("order: arrival");
    stack.sendOneByOne(digit("A", 3), digit("A", 1), digit("A", 2));
    assertThat(digits("A")).isEqualTo(312);
  }

  @Test
  void aStandoffSortsAStragglerInWithoutComputingAgain() {
    deploy("standoff: 5s");
    long again = stack.count("computedAgain");
    try (Producer producer = stack.producer()) {
      producer.send(digit("A", 2).toString(), null);
      producer.commit();
    }
    Rig.await("the first event to be stored", () -> stack.count("pending") > 0);
    stack.send(digit("A", 1));
    assertThat(digits("A")).isEqualTo(12);
    assertThat(stack.count("computedAgain")).isEqualTo(again);
  }

  @Test
  void verifyNamesEachRowThatWasChanged() throws SQLException {
    deploy("");
    stack.send(digit("A", 1), digit("B", 2), digit("C", 3));
    assertThat(stack.run("verify", "--process", process).done()).contains("no differences");
    String ofProcess = "generation_id = (SELECT shown FROM process WHERE name = '" + process + "')";
    stack
        .rig()
        .execute(
            """
            UPDATE instance SET "values" = jsonb_set("values", '{n}', '7') WHERE id = 'B' AND %1$s;
            DELETE FROM instance WHERE id = 'C' AND %1$s;
            DELETE FROM cell WHERE grain = (SELECT max(grain) FROM cell) AND %1$s;
            UPDATE tally SET count = 9 WHERE kind = 'instances' AND %1$s
            """
                .formatted(ofProcess));
    Stack.Ran verdict = stack.run("verify", "--process", process);
    assertThat(verdict.status()).isOne();
    assertThat(verdict.out())
        .contains("Instance B: n: stored 7; computed 2", "Instance C: it has events in the log")
        .contains("KPI cell", "Count of instances running: stored count 9; computed count 3")
        .doesNotContain("Instance A");
  }

  private void deploy(String settings) {
    stack.rig().deploy(process, MODEL.formatted(process, settings));
  }

  private void begin(String... times) {
    stack.send(Stream.of(times).map(time -> event(process, time, "Begin").at(time)).toArray());
  }

  /** An event that appends a digit, and lies at that second. */
  private Sample digit(String instance, int digit) {
    return event(process, instance, "Begin")
        .at("2026-01-05T08:00:0" + digit + "Z")
        .data("{'n': " + digit + "}");
  }

  private long digits(String instance) {
    return stack.instance(process, instance).at("/values/digits").asLong();
  }

  private String value(String kpi) {
    return stack
        .kpi(process, kpi)
        .path("value")
        .decimalValue()
        .stripTrailingZeros()
        .toPlainString();
  }
}
