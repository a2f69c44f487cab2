package dev.procession.engine.kpi;

import dev.procession.engine.kpi.Goal.Status;
import dev.procession.engine.kpi.Reading.Point;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a KPI stands against its goal. Pages, the API, alerts and metrics all take the status from
 * here.
 *
 * <p>A sum with a target of at least 100 has come to 40. Heading for 105 it is on target, and
 * heading for 95 in a range of 85 to 110 it is at risk. It is off target once the whole range lies
 * below 100.
 *
 * @param end where it is heading, if it is {@link Phase#ADDING_UP} and there is enough to go on
 */
public record KpiStanding(
    Kpi kpi, Interval interval, Estimate total, Phase phase, @Nullable PeriodEnd end) {

  /** What the value says of the period. */
  public enum Phase {
    /** It can be judged as it is, as an average can, or a sum over the last 30 days. */
    CURRENT,
    /** It is a count or a sum, and only a part of its period has passed. */
    ADDING_UP,
    /** The period is over. */
    ENDED,
    /** Nothing, since the period is still to come or lies before the KPI's first share. */
    UNMEASURED
  }

  /** An alert that stands for a status since some time. */
  public record Raised(Status status, Instant time) {}

  /** Reads a KPI over its period. */
  public static KpiStanding of(KpiReader reader, Kpi kpi) {
    return of(reader, kpi, reader.value(kpi, kpi.period().interval(reader.now(), reader.zone())));
  }

  /** The same where its value has been read already. */
  public static KpiStanding of(KpiReader reader, Kpi kpi, Estimate total) {
    Interval interval = kpi.period().interval(reader.now(), reader.zone());
    BigDecimal value = total.value();
    Phase phase = phase(reader, kpi, interval, value);
    PeriodEnd end =
        phase == Phase.ADDING_UP && value != null
            ? new PeriodEndReader(reader, kpi, interval).read(value)
            : null;
    return new KpiStanding(kpi, interval, total, phase, end);
  }

  /** The same, but at the peak of its trend for a KPI that {@link StandardKpis#goesByPeak}. */
  public static KpiStanding asOnTile(KpiReader reader, Kpi kpi) {
    KpiStanding standing = of(reader, kpi);
    if (!StandardKpis.goesByPeak(kpi)) {
      return standing;
    }
    Interval shown = reader.chartRange(kpi, standing.interval).shown();
    CalendarUnit step = ChartRange.stepFor(shown, reader.zone());
    return shown.isEmpty()
        ? standing
        : standing.atPeak(reader.series(kpi, shown, step), step, reader.zone());
  }

  /** The KPI in the highest step of a series. */
  public KpiStanding atPeak(List<Point> series, CalendarUnit step, ZoneId zone) {
    Point peak = Reading.peak(series);
    if (peak == null) {
      return this;
    }
    return new KpiStanding(
        new Kpi(
            kpi.name(),
            kpi.title(),
            kpi.definition(),
            kpi.period(),
            "at the peak",
            false,
            kpi.basis(),
            kpi.goal()),
        interval.part(peak.start(), step, zone),
        Estimate.exact(peak.value()),
        phase,
        null);
  }

  private static Phase phase(
      KpiReader reader, Kpi kpi, Interval interval, @Nullable BigDecimal value) {
    Instant now = reader.now();
    boolean ended = !interval.to().isAfter(now);
    if (!kpi.isAdditive()) {
      return ended ? Phase.ENDED : Phase.CURRENT;
    }
    if (ended) {
      boolean missedWithNothing =
          value != null && value.signum() == 0 && isWorse(kpi.goal().status(value), Status.GOOD);
      Interval upToEnd = new Interval(Interval.ALL.from(), interval.to());
      return missedWithNothing
              && reader.source().counts(kpi.measures(), upToEnd, CalendarUnit.YEAR).isEmpty()
          ? Phase.UNMEASURED
          : Phase.ENDED;
    }
    boolean rolls = kpi.period() instanceof Period.Moving moving && moving.count() > 1;
    if (rolls || interval.isOpenAtStart() || interval.isOpenAtEnd()) {
      return Phase.CURRENT;
    }
    return interval.contains(now) ? Phase.ADDING_UP : Phase.UNMEASURED;
  }

  public @Nullable BigDecimal value() {
    return total.value();
  }

  /** Null where nothing judges the KPI, or it is too early to tell. */
  public @Nullable Status status() {
    Goal goal = kpi.goal();
    BigDecimal value = value();
    if (value == null || phase == Phase.CURRENT || phase == Phase.ENDED) {
      return goal.status(value);
    }
    Status passed = goal.limitPassed(value);
    if (end == null) {
      boolean good = phase == Phase.ADDING_UP && goal.status(value) == Status.GOOD;
      return good ? Status.GOOD : passed;
    }
    Status likely = goal.status(end.expected());
    return worse(passed, likely == Status.BAD ? worse(Status.WARNING, atBest(end)) : likely);
  }

  /** The status in words, such as "on target" or "missed". Empty where there is none. */
  public String verdict() {
    Status status = status();
    if (status == null) {
      return "";
    }
    return phase == Phase.ENDED ? status.wordsAfterwards() : status.words();
  }

  /**
   * The status for which the KPI's alert is to stand, or null for none. A projection raises one
   * only when its whole range calls for it, and that stands until the expected value has recovered.
   * The gap between the two keeps an alert from coming and going.
   *
   * @param raised the alert that stands so far
   */
  public @Nullable Status alert(@Nullable Raised raised) {
    Status wanted = kpi.goal().alert();
    BigDecimal value = value();
    if (wanted == null || value == null) {
      return null;
    }
    if (wanted == Status.GOOD) {
      return status() == wanted && kpi.goal().status(value) == wanted ? wanted : null;
    }
    Status status = end == null ? status() : alarming(value, end, raised);
    return isWorse(wanted, status) ? null : status;
  }

  private @Nullable Status alarming(BigDecimal value, PeriodEnd end, @Nullable Raised raised) {
    Goal goal = kpi.goal();
    Status passed = end.early() && end.canFall() ? null : goal.limitPassed(value);
    Status certain = end.early() ? passed : worse(passed, atBest(end));
    if (raised == null || raised.time().isBefore(interval.from())) {
      return certain;
    }
    Status lasting = goal.status(end.expected());
    if (end.canFall()) {
      // Such a sum may cross its limit back and forth.
      lasting = worse(lasting, goal.limitPassed(value.add(end.high().subtract(end.expected()))));
    }
    return worse(certain, isWorse(lasting, raised.status()) ? raised.status() : lasting);
  }

  /** The days before the KPI began are no reason to call it off target. */
  private Status atBest(PeriodEnd end) {
    return kpi.goal()
        .best(
            end.low().add(end.unseen().min(BigDecimal.ZERO)),
            end.high().add(end.unseen().max(BigDecimal.ZERO)));
  }

  private static @Nullable Status worse(@Nullable Status one, @Nullable Status other) {
    return isWorse(one, other) ? one : other;
  }

  private static boolean isWorse(@Nullable Status one, @Nullable Status than) {
    return one != null && (than == null || one.compareTo(than) > 0);
  }
}
