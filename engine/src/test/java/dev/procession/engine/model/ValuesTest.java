package dev.procession.engine.model;

import static dev.procession.engine.model.ModelRun.event;
import static dev.procession.engine.model.ModelRun.time;
import static dev.procession.engine.model.ModelRun.under;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void aModelHasTheDefaultsUnlessItSaysOtherwise() throws Exception {
    assertThat(settings(under("").model)).isEqualTo("p UTC [] TIME PT0S PT1M 200 PT0.1S PT0.01S");
    Model model =
        under(
                """
                title: Claims
                zone: Asia/Kolkata
                sources: [shop, 007]
                order: sequence
                standoff: 1.5s
                gapTimeout: 2 hours
                batch: {size: 7, age: 1 min, quiet: 0}
                """)
            .model;

    assertThat(settings(model))
        .isEqualTo("Claims Asia/Kolkata [shop, 007] SEQUENCE PT1.5S PT2H 7 PT1M PT0S");
    assertThat(model.zone()).isEqualTo(ZoneId.of("Asia/Kolkata"));
    assertThat(model.standoff()).isEqualTo(Duration.ofMillis(1500));
  }

  private static String settings(Model m) {
    return "%s %s %s %s %s %s %s %s %s"
        .formatted(
            m.title(),
            m.zone(),
            m.sources(),
            m.order(),
            m.standoff(),
            m.gapTimeout(),
            m.batchSize(),
            m.batchAge(),
            m.batchQuiet());
  }

  @Test
  void theEndsAttributeCompletesAnInstanceThatHasNoModel() throws Exception {
    ModelRun instance = new ModelRun(Model.none("p"));
    instance.at("2026-03-29T01:30:00+01:00").on("A");
    assertThat(instance.get("duration")).isEqualTo("absent");

    instance.at("2026-03-29T03:30:00+02:00").on(event("B", "{}").ends(true));
    assertThat(instance.get("duration")).isEqualTo("3600");
    assertThat(instance.values.events()).isEqualTo(2);
  }

  @Test
  void theFirstEndCompletesAndLaterEventsStillChangeValues() throws Exception {
    ModelRun instance =
        under("events: {Done: }\nend: Done\ncounters: {n: {add: any}}")
            .on("A")
            .at("10:00")
            .on("Done")
            .at("11:00")
            .on("Done");

    assertThat(instance.values.ended()).isEqualTo(time("10:00"));
    assertThat(instance.get("duration")).isEqualTo("3600");
    assertThat(instance.get("span")).isEqualTo("7200");
    assertThat(instance.get("n")).isEqualTo("3");
  }

  @Test
  void theClockNeverRunsBackwards() throws Exception {
    ModelRun instance = under("metrics: {t: {type: time, set: {any: event.time}}}");
    instance.at("10:00").on("A").at("09:00").on("B");

    assertThat(instance.values.latest()).isEqualTo(time("10:00"));
    assertThat(instance.get("t")).isEqualTo("2026-03-02T10:00:00Z");
  }

  @Test
  void anEventAnswersToEveryNameWhoseTypeAndConditionFit() throws Exception {
    ModelRun instance =
        under(
            """
            events:
              Paid: {type: [Card, Cash]}
              Big: {type: Card, if: event.amount > 100, fields: {amount: decimal, code: integer}}
            counters: {paid: {add: [Paid, Big]}, big: {add: Big}, firsts: {add: first}}
            """);
    instance.on("Cash").on("Card", "{'amount': 101}").on("Card").on("Other");
    instance.on("Card", "{'amount': 5, 'code': 'not checked'}");

    assertThat(instance.values.values())
        .contains(entry("paid", 4L), entry("big", 1L), entry("firsts", 1L));
  }

  @Test
  void metricsAreSetInTheOrderWrittenAndAnAbsentValueChangesNothing() throws Exception {
    ModelRun instance =
        under(
            """
            fields: {x: integer}
            metrics:
              previous: {type: integer, set: {any: latest}}
              latest: {type: integer, set: {any: event.x}}
              earliest: {type: integer, keep: first, set: {any: event.x}}
              seeded: {type: integer, initial: 9, keep: first, set: {any: event.x}}
            """);
    assertThat(instance.on("A").get("seeded")).isEqualTo("9");
    instance.on("A", "{'x': 1}").on("A", "{'x': 2}");

    assertThat(instance.get("previous")).isEqualTo("1");
    assertThat(instance.on("A").values.values())
        .contains(entry("latest", 2L), entry("earliest", 1L), entry("seeded", 1L));
  }

  @Test
  void derivedMetricsSeeEachOtherAndTheEnd() throws Exception {
    ModelRun instance =
        under(
            """
            metrics:
              speed:
                type: string
                cases:
                  - {if: taken > 2, value: very slow}
                  - {if: completed, value: '"fast " + instance'}
                  - {value: "unknown"}
              taken: {type: decimal, is: duration / 1 hour}
            """);

    assertThat(instance.on("A").get("speed")).isEqualTo("unknown");
    instance.at("11:30").on(event("B", "{}").ends(true));
    assertThat(instance.get("taken")).isEqualTo("2.5");
    assertThat(instance.get("speed")).isEqualTo("very slow");
    assertThat(new ModelRun(instance.model).on(event("B", "{}").ends(true)).get("speed"))
        .isEqualTo("fast A-1");
  }

  @Test
  void aCounterAddsSubtractsAndIsReset() throws Exception {
    ModelRun instance =
        under(
            """
            events: {In: , Out: , Clear: }
            counters: {n: {add: [In, Clear], subtract: Out, reset: Clear}}
            """);

    assertThat(instance.on("Out").get("n")).isEqualTo("-1");
    assertThat(instance.on("In").on("In").get("n")).isEqualTo("1");
    assertThat(instance.on("Clear").get("n")).isEqualTo("0");
  }

  @Test
  void aStopwatchSumsItsFinishedRuns() throws Exception {
    ModelRun instance =
        under(
            """
            events: {Go: , Halt: , Both: , Again: }
            stopwatches: {w: {start: [Go, Both, Again], stop: [Halt, Both], reset: Again}}
            """);
    instance.on("Halt").at("10:00").on("Go").at("10:10").on("Go");
    assertThat(instance.get("w")).isEqualTo("absent");
    assertThat(instance.values.runningStopwatches()).containsOnly(entry("w", time("10:00")));

    instance.at("10:30").on("Halt").at("11:00").on("Both").at("11:30").on("Halt");
    assertThat(instance.on("Go").at("11:31").on("Halt").get("w")).isEqualTo("1860");
    assertThat(instance.values.runningStopwatches()).isEmpty();

    assertThat(instance.at("12:00").on("Again").get("w")).isEqualTo("absent");
    assertThat(instance.at("12:01").on("Halt").get("w")).isEqualTo("60");
  }

  @Test
  void aWorkingStopwatchCountsOnlyTheCalendarsHours() throws Exception {
    ModelRun instance =
        under(
            """
            zone: Europe/Berlin
            calendar: {days: [Mon-Thu, friday], hours: [9-12, 13:00-17:00], holidays: [2026-03-30]}
            events: {Done: }
            stopwatches: {w: {start: first, stop: Done, working: true}}
            """);
    instance.at("2026-03-27T16:00:00+01:00").on("A").at("2026-03-31T13:30:00+02:00").on("Done");

    assertThat(instance.get("w")).isEqualTo("16200");
  }

  @Test
  void aFaultNamesItsPlaceAndLeavesEverythingAsItWas() throws Exception {
    ModelRun instance =
        under(
            """
            fields: {x: integer}
            metrics:
              seen: {type: integer, set: {any: event.x}}
              ratio: {type: integer, set: {any: 7 / event.x}}
            """);
    assertThat(instance.on("A", "{'x': 2}").get("ratio")).isEqualTo("3");

    assertThat(instance.at("10:00").faultOn("B", "{'x': 0}").place())
        .isEqualTo("metrics.ratio.set.any (line 5)");
    assertThat(instance.get("seen")).isEqualTo("2");
  }

  @Test
  void theColumnsAreTheValuesInOrder() throws Exception {
    ModelRun instance =
        under(
            """
            stopwatches: {w: {start: first, stop: any}}
            counters: {n: {add: any}}
            metrics: {f: {type: float, is: n}}
            """);

    assertThat(instance.model.columns())
        .map(column -> column.name() + " " + column.kind())
        .containsExactly(
            "f FLOAT", "n INTEGER", "w DURATION", "duration DURATION", "span DURATION");
    assertThat(instance.values.values().keySet())
        .containsExactly("f", "n", "w", "duration", "span");
  }
}
