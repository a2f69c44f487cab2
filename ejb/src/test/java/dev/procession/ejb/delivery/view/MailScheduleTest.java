package dev.procession.ejb.delivery.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailScheduleTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          later today     | DAILY   | 0  | 08:00 | 2026-03-02T07:59+01:00 | 2026-03-02T08:00+01:00
          not this moment | DAILY   | 0  | 08:00 | 2026-03-02T08:00+01:00 | 2026-03-03T08:00+01:00
          a skipped time  | DAILY   | 0  | 02:30 | 2026-03-28T12:00+01:00 | 2026-03-29T03:30+02:00
          a doubled time  | DAILY   | 0  | 02:30 | 2026-10-24T12:00+02:00 | 2026-10-25T02:30+02:00
          not its double  | DAILY   | 0  | 02:30 | 2026-10-25T02:30+02:00 | 2026-10-26T02:30+01:00
          into summer     | WEEKLY  | 1  | 08:00 | 2026-03-23T08:00+01:00 | 2026-03-30T08:00+02:00
          a short month   | MONTHLY | 31 | 08:00 | 2026-01-31T08:00+01:00 | 2026-02-28T08:00+01:00
          the 31st again  | MONTHLY | 31 | 08:00 | 2026-02-28T08:00+01:00 | 2026-03-31T08:00+02:00
          a leap year     | MONTHLY | 30 | 08:00 | 2028-02-01T00:00+01:00 | 2028-02-29T08:00+01:00
          """)
  void theNextTimeIsALocalOne(
      String name,
      MailSchedule.Frequency frequency,
      int day,
      LocalTime time,
      OffsetDateTime after,
      OffsetDateTime next) {
    MailSchedule schedule = new MailSchedule(frequency, day, time, ZoneId.of("Europe/Berlin"));

    assertThat(schedule.next(after.toInstant())).as(name).isEqualTo(next.toInstant());
  }

  @ParameterizedTest
  @CsvSource({"DAILY, 0, 365", "WEEKLY, 7, 52", "MONTHLY, 31, 12"})
  void aYearHasAsManyMailsInEveryZoneAndAtEveryHour(
      MailSchedule.Frequency frequency, int day, int mails) {
    for (String id : ZoneId.getAvailableZoneIds()) {
      ZoneId zone = ZoneId.of(id);
      Instant start = LocalDate.of(2026, 1, 1).atStartOfDay(zone).toInstant();
      Instant end = LocalDate.of(2027, 1, 1).atStartOfDay(zone).toInstant();
      for (int hour : List.of(0, 1, 2, 23)) {
        MailSchedule schedule = new MailSchedule(frequency, day, LocalTime.of(hour, 30), zone);

        assertThat(Stream.iterate(schedule.next(start), end::isAfter, schedule::next).count())
            .as(schedule.words())
            .isEqualTo(mails);
      }
    }
  }
}
