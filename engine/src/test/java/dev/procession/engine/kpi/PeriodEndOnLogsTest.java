package dev.procession.engine.kpi;

import static dev.procession.engine.kpi.CalendarUnit.DAY;
import static dev.procession.engine.kpi.CalendarUnit.MONTH;
import static dev.procession.engine.kpi.CalendarUnit.QUARTER;
import static dev.procession.engine.kpi.CalendarUnit.WEEK;
import static dev.procession.engine.kpi.CalendarUnit.YEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Comparators;
import dev.procession.api.Event;
import dev.procession.engine.TestData;
import dev.procession.engine.kpi.Goal.Status;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/**
 * Replays public logs, and holds each projection against what its period came to. It prints the
 * figures that docs/pages.md gives.
 */
class PeriodEndOnLogsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void incidents() throws IOException {
    Map<String, List<String>> flags =
        Map.of(
            "instance", List.of("number"),
            "type", List.of("incident_state"),
            "time", List.of("sys_updated_at"));
    // After May, this log has only the last events of earlier incidents.
    Instant end = Instant.parse("2016-06-01T00:00:00Z");
    Ledger events = new Ledger(ZoneId.of("UTC"));
    Ledger started =
        read("uci_incidents.zip", flags, events.zone, each -> events.add(each.time(), 1));

    check("incidents", List.of(started, events), end, DAY, WEEK, MONTH);
  }

  @Test
  void permits() throws IOException {
    Ledger events = new Ledger(ZoneId.of("Europe/Amsterdam"));
    Ledger started =
        read("receipt.xes.gz", Map.of(), events.zone, each -> events.add(each.time(), 1));

    check(
        "permits",
        List.of(started, events),
        started.extent().to(),
        DAY,
        WEEK,
        MONTH,
        QUARTER,
        YEAR);
  }

  @Test
  void fines() throws IOException {
    Ledger fined = new Ledger(ZoneId.of("Europe/Rome"));
    Ledger paid = new Ledger(fined.zone);
    Consumer<Event> book =
        event -> {
          if (event.activityOrType().equals("Create Fine")) {
            fined.add(event.time(), field(event, "amount"));
          } else if (event.activityOrType().equals("Payment")) {
            paid.add(event.time(), field(event, "paymentAmount"));
          }
        };
    Ledger started = read("road_traffic_fines.xes.gz", Map.of(), fined.zone, book);

    check(
        "fines", List.of(started, fined, paid), started.extent().to(), WEEK, MONTH, QUARTER, YEAR);
  }

  private static double field(Event event, String name) {
    return Uncheck.get(() -> JSON.readTree(event.data())).path(name).asDouble();
  }

  /** Hands on each event, and gives the starts of the instances. */
  private static Ledger read(
      String name, Map<String, List<String>> flags, ZoneId zone, Consumer<Event> each)
      throws IOException {
    Map<String, Instant> starts = new HashMap<>();
    Consumer<Event> note = event -> starts.merge(event.subject(), event.time(), Comparators::min);
    try (LogFile file =
        LogFile.open(
            TestData.external("logs/" + name),
            ImportOptions.of("p", ImportOptions.UTC, flags),
            parquet -> fail("Taken for Parquet"))) {
      file.read(events -> events.forEach(each.andThen(note)), row -> fail(row.reason()));
    }
    Ledger started = new Ledger(zone);
    starts.values().forEach(start -> started.add(start, 1));
    return started;
  }

  private static void check(String log, List<Ledger> sums, Instant end, CalendarUnit... units) {
    for (CalendarUnit unit : units) {
      Score score = new Score();
      sums.forEach(ledger -> score.replay(ledger, unit, end));
      System.out.printf(
          "%s by %s: %d readings, error %.0f%%, straight line %.0f%%, range held %.0f%%, "
              + "off a target that was beaten %.1f%% (by the value so far %.0f%%)%n",
          log,
          unit,
          score.readings,
          100 * score.error / sums.size(),
          100 * score.errorOfLine / sums.size(),
          100.0 * score.held / score.readings,
          100.0 * score.offTarget / score.readings,
          100.0 * score.belowTarget / score.readings);
      assertThat(score.error).as("error by %s", unit).isLessThan(score.errorOfLine);
      assertThat(1.0 * score.held / score.readings).as("held by %s", unit).isBetween(0.7, 0.95);
      assertThat(5 * score.offTarget).as("off target by %s", unit).isLessThan(score.belowTarget);
    }
  }

  /** An error is the sum of all misses as a part of the sum of all outcomes. */
  private static final class Score {
    int readings;
    int held;
    int offTarget;
    int belowTarget;
    double error;
    double errorOfLine;

    void replay(Ledger ledger, CalendarUnit unit, Instant end) {
      Kpi kpi = ledger.sum("period: " + unit);
      double misses = 0;
      double missesOfLine = 0;
      double outcomes = 0;
      // Steps of 11 and of 173 hours reach every hour of the week.
      Duration step =
          Duration.ofHours(
              Duration.between(ledger.extent().from(), end).toDays() < 1000 ? 11 : 173);
      Instant first = unit.next(ledger.extent().from(), ledger.zone);
      for (Instant now = first; !unit.next(now, ledger.zone).isAfter(end); now = now.plus(step)) {
        KpiStanding standing = ledger.at(now, kpi);
        Interval period = standing.interval();
        double passed = Duration.between(period.from(), now).toHours();
        if (standing.end() != null && passed > 0) {
          double outcome = ledger.outcome(period);
          double length = Duration.between(period.from(), period.to()).toHours();
          outcomes += outcome;
          misses += Math.abs(standing.end().expected().doubleValue() - outcome);
          missesOfLine += Math.abs(standing.value().doubleValue() * length / passed - outcome);
          count(standing, outcome);
        }
      }
      error += misses / outcomes;
      errorOfLine += missesOfLine / outcomes;
    }

    /** The target lies a tenth below the outcome, so any "off target" is a false one. */
    private void count(KpiStanding standing, double outcome) {
      PeriodEnd end = standing.end();
      BigDecimal target = BigDecimal.valueOf(0.9 * outcome);
      Kpi kpi = standing.kpi();
      Goal goal = new Goal(target, Goal.Better.HIGHER, List.of(), null, null);
      Kpi judged = new Kpi("k", "", kpi.definition(), kpi.period(), null, false, kpi.basis(), goal);
      Status status =
          new KpiStanding(judged, standing.interval(), standing.total(), standing.phase(), end)
              .status();
      readings++;
      held +=
          end.low().doubleValue() <= outcome + 1e-6 && outcome - 1e-6 <= end.high().doubleValue()
              ? 1
              : 0;
      offTarget += status == Status.BAD ? 1 : 0;
      belowTarget += goal.status(standing.value()) == Status.BAD ? 1 : 0;
    }
  }
}
