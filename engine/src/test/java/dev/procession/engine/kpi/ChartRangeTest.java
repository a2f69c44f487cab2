package dev.procession.engine.kpi;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartRangeTest {
  private static final Instant NOW = Instant.parse("2026-06-01T00:30:00Z");
  private static final Kpi KPI = StandardKpis.VOLUME;

  private final MemoryCells cells = new MemoryCells();
  private final KpiReader reader = new KpiReader(cells, UTC, NOW);

  @ParameterizedTest
  @CsvSource({
    "2026-03-02 2026-03-09,                          2026-03-02, 2026-03-09, 0",
    "2026-03-02 9999-12-31,                          2026-03-02, 2026-03-02, 1",
    "0001-01-01 1970-01-01 2026-03-02 2026-03-09,    2026-03-02, 2026-03-09, 1",
    "1970-01-01*50 2016-03-02 2016-03-09 9999-12-31, 2016-03-02, 2016-03-09, 2",
    "2016-03-02 2026-03-02*50 2062-03-02,            2026-03-02, 2026-03-02, 2",
    "2016-03-02*50 2016-05-02 2026-03-02,            2016-03-02, 2016-05-02, 1",
    "2016-03-02*50 2026-03-02*20,                    2016-03-02, 2026-03-02, 0",
    "2017-03-02 2021-03-02 2025-03-02,               2017-03-02, 2025-03-02, 0",
    "1961-03-02*9 1962-03-02*9 2026-03-02,           1961-03-02, 1962-03-02, 1",
    "9999-12-31,                                     9999-12-31, 9999-12-31, 0"
  })
  void aChartRunsFromTheFirstToTheLastOfTheBulk(String days, String first, String last, int left) {
    add(days);

    ChartRange chartRange = reader.chartRange(KPI, Interval.ALL);

    assertThat(chartRange.shown()).isEqualTo(new Interval(day(first), day(last).plusSeconds(3600)));
    assertThat(chartRange.outside()).hasSize(left);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-01, 2026-04-01, 2026-01-01T00:00:00Z, 2026-04-01T00:00:00Z",
    "2026-01-01, 2026-09-01, 2026-01-01T00:00:00Z, 2026-06-01T01:00:00Z",
    "2026-01-01, 2027-01-01, 2026-01-01T00:00:00Z, 2026-12-24T01:00:00Z",
    "0026-01-01, 2026-04-01, 2026-03-02T00:00:00Z, 2026-04-01T00:00:00Z",
    "2025-01-01, 2025-02-01, 2025-01-01T00:00:00Z, 2025-02-01T00:00:00Z",
    "9000-01-01, 9999-01-01, 9000-01-01T00:00:00Z, 9000-01-01T00:00:00Z"
  })
  void aPeriodKeepsTheBoundsThatAreNearItsValues(String from, String to, Instant a, Instant b) {
    add("2026-03-02 2026-12-24");

    assertThat(reader.chartRange(KPI, new Interval(day(from), day(to))).shown())
        .isEqualTo(new Interval(a, b));
  }

  @Test
  void aSeriesThatFarOffTimesMakeTooLongLeavesThemOutAndStillAddsUp() {
    add("2026-03-02*2 2026-03-04 9999-12-31*4");

    Reading reading = reader.read(KPI, Interval.ALL, CalendarUnit.DAY);

    assertThat(reading.value()).isEqualTo("7");
    assertThat(reading.series()).map(point -> point.value().intValue()).containsExactly(2, 0, 1);
    assertThat(reading.outside())
        .map(each -> each.estimate().value().intValue())
        .containsExactly(4);
  }

  @Test
  void aPeriodFromTheYear26HasNoneBeforeIt() {
    assertThat(Period.between("0026-03-01", "2026-04-01", UTC).before(NOW, UTC)).isNull();
  }

  /** Each is a date, with {@code *n} for that many values. */
  private void add(String days) {
    CellChanges changes = new CellChanges(UTC);
    for (String each : List.of(days.split(" "))) {
      Share share =
          new Share(
              (Measure) KPI.definition(), day(each.substring(0, 10)), BigDecimal.ONE, List.of());
      int times = each.contains("*") ? Integer.parseInt(each.substring(11)) : 1;
      for (int time = 0; time < times; time++) {
        changes.add(share, 0, 1);
      }
    }
    changes.applyTo(cells);
  }

  private static Instant day(String date) {
    return LocalDate.parse(date).atStartOfDay(UTC).toInstant();
  }
}
