package dev.procession.engine.kpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  /** Already Wednesday, 1 April, in Berlin. */
  private static final Instant NOW = Instant.parse("2026-03-31T22:30:00Z");

  @ParameterizedTest
  @CsvSource({
    "day, 2026-04-01, 2026-04-02",
    "week, 2026-03-30, 2026-04-06",
    "month, 2026-04-01, 2026-05-01",
    "quarter, 2026-04-01, 2026-07-01",
    "year, 2026-01-01, 2027-01-01",
    "previous day, 2026-03-31, 2026-04-01",
    "Previous  Month, 2026-03-01, 2026-04-01",
    "previous quarter, 2026-01-01, 2026-04-01",
    "last 30 days, 2026-03-03, 2026-04-02",
    "last 2 weeks, 2026-03-23, 2026-04-06"
  })
  void aPeriodCoversWholeLocalDays(String text, LocalDate from, LocalDate to) {
    assertThat(Period.parse(text).interval(NOW, BERLIN))
        .isEqualTo(
            new Interval(
                from.atStartOfDay(BERLIN).toInstant(), to.atStartOfDay(BERLIN).toInstant()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-04-01T02:00",
        "2026-04-01 02:00:00",
        "2026-04-01T00:00:00Z",
        "2026-04-01T02:00+02:00"
      })
  void aBoundIsAWholeHourInAnySpelling(String from) {
    assertThat(Period.between(from, null, BERLIN).interval(NOW, BERLIN).from())
        .isEqualTo("2026-04-01T00:00:00Z");
  }

  @Test
  void whatIsNoPeriodIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Period.parse("last 0 days"))
        .withMessageContaining("last 30 days");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Period.between("2026-04-01T02:30", null, BERLIN))
        .withMessageContaining("whole hour");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Period.between("2026-04-02", "2026-04-01", BERLIN))
        .withMessageContaining("follow its start");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Australia/Lord_Howe", "America/St_Johns", "America/Sao_Paulo", "Pacific/Apia"})
  void hoursFollowOneAnotherAndEachLiesInOneDay(String name) {
    ZoneId zone = ZoneId.of(name);
    Instant hour = CalendarUnit.HOUR.start(Instant.parse("2010-06-01T00:00:00Z"), zone);
    for (int i = 0; i < 24 * 600; i++) {
      Instant next = CalendarUnit.HOUR.next(hour, zone);
      assertThat(CalendarUnit.HOUR.start(next.minusNanos(1), zone)).isEqualTo(hour);
      assertThat(CalendarUnit.DAY.start(hour, zone)).isBeforeOrEqualTo(hour);
      assertThat(CalendarUnit.DAY.next(hour, zone)).isAfterOrEqualTo(next);
      hour = next;
    }
  }

  @Test
  void thePeriodBeforeHasAsManyOfTheSameLocalUnits() {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    Instant now = Instant.parse("2026-03-30T12:00:00Z");
    Interval february = Period.between("2026-02-01", "2026-03-01", berlin).interval(now, berlin);

    assertThat(Period.parse("month").before(now, berlin)).isEqualTo(february);
    assertThat(Period.between("2026-03-01", "2026-04-01", berlin).before(now, berlin))
        .isEqualTo(february);
    assertThat(Period.parse("last 2 days").before(now, berlin))
        .isEqualTo(Period.between("2026-03-27", "2026-03-29", berlin).interval(now, berlin));
    assertThat(Period.ALL.before(now, berlin)).isNull();
  }
}
