package dev.procession.engine.kpi;

import static dev.procession.engine.kpi.Goal.Status.BAD;
import static dev.procession.engine.kpi.Goal.Status.GOOD;
import static dev.procession.engine.kpi.Goal.Status.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.procession.engine.kpi.Goal.Status;
import dev.procession.engine.kpi.KpiStanding.Raised;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An office takes about 100 an hour from 9 to 17 on weekdays, so about 17,600 in June 2026. */
class KpiStandingTest {
  private final Ledger ledger = new Ledger(ZoneId.of("Europe/Berlin"));
  private final Random random = new Random(1);

  static IntStream seeds() {
    return IntStream.range(0, 5);
  }

  @ParameterizedTest
  @CsvSource({"hour, 70", "day, 15", "week, 10", "month, 5", "quarter, 5", "year, 5"})
  void aSteadyBusinessIsHeadingForWhatItComesTo(String period, int percent) {
    office("2025-10-01", "2027-01-01");

    KpiStanding standing = at("2026-06-10T11:00", "period: " + period);

    PeriodEnd end = standing.end();
    assertThat(end.expected().doubleValue())
        .isCloseTo(ledger.outcome(standing.interval()), withinPercentage(percent));
    assertThat(end.expected()).isStrictlyBetween(end.low(), end.high());
    assertThat(end.low()).isGreaterThanOrEqualTo(standing.value());
  }

  @Test
  void theStatusFollowsWhereItIsHeading() {
    office("2026-01-01", "2026-07-01");
    PeriodEnd end = at("2026-06-10T11:00", "period: month").end();

    assertThat(at("2026-06-10T11:00", "period: month, target: " + end.expected()).status())
        .isEqualTo(GOOD);
    assertThat(at("2026-06-10T11:00", "period: month, target: " + end.high()).status())
        .isEqualTo(WARNING);
    assertThat(at("2026-06-10T11:00", "period: month, target: 20000").status()).isEqualTo(BAD);
    assertThat(at("2026-06-10T11:00", "period: month, target: 15000, better: lower").status())
        .isEqualTo(BAD);
  }

  @Test
  void afterARushTheRangeAllowsThatItIsOver() {
    office("2026-01-01", "2026-06-11");
    ledger.add(time("2026-06-10T10:00"), 20_000);

    KpiStanding rushed = at("2026-06-10T11:00", "period: day");

    double soFar = rushed.value().doubleValue();
    assertThat(rushed.end().low().doubleValue() - soFar)
        .isLessThan((rushed.end().expected().doubleValue() - soFar) / 3);
  }

  @Test
  void nothingIsExpectedOfAWeekendAndLittleOfANight() {
    office("2026-01-01", "2026-07-01");

    KpiStanding saturday = at("2026-06-13T08:00", "period: week");
    KpiStanding evening = at("2026-06-10T18:00", "period: day");

    assertThat(saturday.end().high()).isEqualTo(saturday.value());
    assertThat(evening.end().expected().doubleValue())
        .isCloseTo(evening.value().doubleValue(), withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"2026-03-29T01:00, 23", "2026-10-25T01:00, 25"})
  void aDayOnWhichTheClocksChangeIsHeadingForAboutAWholeOne(String now, int hours) {
    fill("2026-01-01", "2026-11-01", time -> 10);

    KpiStanding standing = at(now, "period: day");

    assertThat(ledger.outcome(standing.interval())).isEqualTo(10 * hours);
    assertThat(standing.end().expected().doubleValue()).isCloseTo(10 * hours, withinPercentage(5));
  }

  @Test
  void aFewDaysAreTooLittleToGoOn() {
    office("2026-06-08", "2026-07-01");

    KpiStanding standing = at("2026-06-11T11:00", "period: month, target: 17000, alert: bad");

    assertThat(standing.end()).isNull();
    assertThat(standing.status()).isNull();
    assertThat(standing.alert(null)).isNull();
    assertThat(at("2026-06-11T11:00", "period: month, target: 1000").status()).isEqualTo(GOOD);
    assertThat(at("2026-06-25T11:00", "period: year").end()).isNull();
  }

  @Test
  void theDaysBeforeAProcessBeganDoNotMakeItOffTarget() {
    office("2026-06-10", "2026-07-01");

    KpiStanding standing = at("2026-06-25T11:00", "period: month, target: 17000");

    assertThat(standing.end().expected().doubleValue())
        .isCloseTo(ledger.outcome(standing.interval()), withinPercentage(3));
    assertThat(standing.status()).isEqualTo(WARNING);
    assertThat(at("2026-06-25T11:00", "period: month, target: 25000").status()).isEqualTo(BAD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-05-01", "2026-06-01"})
  void aLimitThatIsPassedIsOffTargetEvenOnTheFirstMorning(String began) {
    office(began, "2026-07-01");

    KpiStanding standing =
        at("2026-06-01T13:00", "period: month, target: 150, better: lower, alert: bad");

    assertThat(standing.status()).isEqualTo(BAD);
    assertThat(standing.alert(null)).isEqualTo(BAD);
  }

  @Test
  void aSumThatFallsMayEndBelowItsValueAndStillHasPassedItsLimit() {
    fill(
        "2026-03-01",
        "2026-07-01",
        time -> time.getHour() == 12 ? -100 + 30 * random.nextGaussian() : 0);
    ledger.add(time("2026-06-10T08:00"), 1500);

    KpiStanding standing = at("2026-06-10T11:00", "period: month, target: 100, better: lower");

    assertThat(standing.end().expected()).isNegative();
    assertThat(standing.status()).isEqualTo(BAD);
    assertThat(at("2026-06-01T11:00", "period: month, target: -2000, better: lower").status())
        .isEqualTo(GOOD);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void invoicesOnTheFirstOrLastOfEachMonthAreExpectedOnce(int day) {
    office("2026-01-01", "2026-07-01");
    fill(
        "2026-01-01",
        "2026-07-01",
        time ->
            time.getHour() == 16
                    && time.getDayOfMonth() == (day > 0 ? day : time.toLocalDate().lengthOfMonth())
                ? 50_000
                : 0);

    for (String now : List.of("2026-06-02T11:00", "2026-06-16T11:00", "2026-06-30T11:00")) {
      KpiStanding standing = at(now, "period: month, target: 60000");
      assertThat(standing.status()).as(now).isEqualTo(GOOD);
      assertThat(standing.end().expected().doubleValue())
          .as(now)
          .isCloseTo(ledger.outcome(standing.interval()), withinPercentage(10));
    }
  }

  @Test
  void oneHugeOrderIsNotExpectedAgain() {
    office("2026-01-01", "2026-07-01");
    ledger.add(time("2026-06-03T10:00"), 100_000);

    KpiStanding standing = at("2026-06-10T11:00", "period: month");

    assertThat(standing.end().expected().doubleValue())
        .isCloseTo(ledger.outcome(standing.interval()), withinPercentage(25));
  }

  @Test
  void whatIsBookedAheadIsNotExpectedASecondTime() {
    office("2026-01-01", "2026-07-01");

    KpiStanding standing =
        ledger.at(time("2026-06-10T11:00"), time("2026-06-20T00:00"), ledger.sum("period: month"));

    assertThat(standing.end().expected().doubleValue())
        .isCloseTo(ledger.outcome(standing.interval()), withinPercentage(3));
  }

  @Test
  void aProjectionRaisesNoAlertAtFirstAndLastMonthsAlertEnds() {
    office("2026-01-01", "2026-07-01");
    String keys = "period: month, target: 30000, alert: bad";

    assertThat(at("2026-06-01T11:00", keys).alert(new Raised(BAD, time("2026-05-20T11:00"))))
        .isNull();
    assertThat(at("2026-06-05T11:00", keys).alert(null)).isEqualTo(BAD);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anAlertDoesNotFlapWhereTheMonthEndsRightAtItsTarget(int seed) {
    random.setSeed(seed);
    office("2026-01-01", "2026-07-01");
    Interval june = new Interval(time("2026-06-01T00:00"), time("2026-07-01T00:00"));
    Kpi kpi = ledger.sum("period: month, alert: bad, target: " + (ledger.outcome(june) + 1));

    assertThat(raisings(kpi, june)).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void anAlertStandsUntilTheExpectedValueHasRecovered() {
    office("2026-01-01", "2026-07-01");
    PeriodEnd end = at("2026-06-10T11:00", "period: month").end();
    String keys = "period: month, alert: bad, target: ";
    Raised raised = new Raised(BAD, time("2026-06-05T11:00"));

    assertThat(at("2026-06-10T11:00", keys + end.high()).alert(null)).isNull();
    assertThat(at("2026-06-10T11:00", keys + end.high()).alert(raised)).isEqualTo(BAD);
    assertThat(at("2026-06-10T11:00", keys + end.expected()).alert(raised)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "previous month, , , missed",
    ", 2026-04-01, 2026-05-01, met",
    ", 2026-04-02, 2026-05-02, ''",
    ", 2025-04-01, 2025-05-01, ''",
    ", 2026-06-01, 2026-07-01, on target",
    ", 2026-07-01, 2026-08-01, ''",
    "previous week, , , ''",
    "last 2 months, , , ''"
  })
  void aMonthlyTargetHoldsForEveryWholeMonthSinceTheFirstShare(
      String named, String from, String to, String verdict) {
    fill(
        "2026-01-01",
        "2026-07-01",
        time -> time.getMonthValue() == 5 && time.getDayOfMonth() < 5 ? 0 : 1);
    Period picked = named == null ? Period.between(from, to, ledger.zone) : Period.parse(named);

    Kpi kpi = ledger.sum("period: month, target: 700").over(picked);

    assertThat(ledger.at(time("2026-06-20T11:00"), kpi).verdict()).isEqualTo(verdict);
  }

  @Test
  void aNetSumThatKeepsCrossingItsLimitRaisesOneAlert() {
    fill("2026-03-01", "2026-07-01", time -> time.getHour() == 9 ? 100 : 0);
    fill(
        "2026-03-01",
        "2026-07-01",
        time -> time.getHour() == 15 ? -100 + 10 * random.nextGaussian() : 0);
    Interval june = new Interval(time("2026-06-01T00:00"), time("2026-06-16T00:00"));
    Kpi kpi = ledger.sum("period: month, target: 50, better: lower, alert: bad");

    assertThat(raisings(kpi, june))
        .singleElement()
        .matches(at -> at.isAfter(time("2026-06-03T00:00")));
  }

  @Test
  void aRollingPeriodIsJudgedAsItIs() {
    office("2026-01-01", "2026-07-01");

    KpiStanding standing = at("2026-06-10T11:00", "period: last 30 days, target: 30000");

    assertThat(standing.end()).isNull();
    assertThat(standing.status()).isEqualTo(BAD);
  }

  @Test
  void aLongerHistoryCostsNoMore() {
    office("2025-06-01", "2026-07-01");
    at("2026-06-10T11:00", "period: month");
    long ofOneYear = ledger.stepsRead;
    office("2020-01-01", "2025-06-01");

    at("2026-06-10T11:00", "period: month");

    assertThat(ledger.stepsRead).isEqualTo(2 * ofOneYear);
  }

  /** When a watcher that looks every two hours raises an alert. */
  private List<Instant> raisings(Kpi kpi, Interval watched) {
    List<Instant> raisings = new ArrayList<>();
    Raised alert = null;
    for (Instant now = watched.from(); watched.contains(now); now = now.plus(Duration.ofHours(2))) {
      Status next = ledger.at(now, kpi).alert(alert);
      if (alert == null && next != null) {
        raisings.add(now);
      }
      alert = next == null ? null : new Raised(next, now);
    }
    return raisings;
  }

  private void office(String from, String to) {
    fill(
        from,
        to,
        time ->
            time.getDayOfWeek().getValue() <= 5 && time.getHour() >= 9 && time.getHour() < 17
                ? 60 + random.nextInt(81)
                : 0);
  }

  private void fill(String from, String to, ToDoubleFunction<ZonedDateTime> amount) {
    Instant end = time(to + "T00:00");
    for (Instant at = time(from + "T00:00"); at.isBefore(end); at = at.plus(Duration.ofHours(1))) {
      double added = amount.applyAsDouble(at.atZone(ledger.zone));
      if (added != 0) {
        ledger.add(at, added);
      }
    }
  }

  private KpiStanding at(String now, String keys) {
    return ledger.at(time(now), ledger.sum(keys));
  }

  private Instant time(String local) {
    return LocalDateTime.parse(local).atZone(ledger.zone).toInstant();
  }
}
