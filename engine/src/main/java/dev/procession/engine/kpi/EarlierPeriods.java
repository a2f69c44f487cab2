package dev.procession.engine.kpi;

import static dev.procession.engine.kpi.WeeklyPace.square;

import com.google.common.collect.Comparators;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the same days added in the months, quarters or years before. That shows what no weekday
 * does, such as invoices on the last of the month, or a busy summer.
 *
 * @param period one whole unit, which is in progress
 * @param amount the KPI's value in any interval
 */
record EarlierPeriods(
    Interval period, CalendarUnit unit, ZoneId zone, ToDoubleFunction<Interval> amount) {
  static final int MOST = 3;

  /** A period counts as whole though its first days had no share, as over a long weekend. */
  private static final int QUIET_DAYS = 3;

  /** Over fewer days, one period alone tells mostly where its weekend lay. */
  private static final int FEWEST_DAYS_OF_ONE = 14;

  /** So few periods often agree by chance, so their variance counts several times. */
  private static final double DOUBT = 3;

  /**
   * What is still to come by their example, or null where there are too few.
   *
   * @param began the day of the KPI's first share
   * @param beforeToday what the period had come to by last midnight
   * @param byPace what the weekdays foretell
   * @param noise the variance that chance alone gives the rest of the period
   */
  @Nullable Remainder remainder(
      Instant today,
      Instant began,
      double beforeToday,
      double todaySoFar,
      Remainder byPace,
      double noise) {
    long passed = days(period.from(), today);
    long left = days(today, period.to());
    List<Double> heads = new ArrayList<>();
    List<Double> rests = new ArrayList<>();
    for (int back = 1; back <= MOST; back++) {
      Instant from = unit.shift(period.from(), -back, zone);
      Instant to = unit.next(from, zone);
      if (days(from, began) > QUIET_DAYS) {
        break;
      }
      // Months differ in length, so days are counted from the nearer end.
      Instant sameDay =
          passed < left
              ? CalendarUnit.DAY.shift(from, passed, zone)
              : Comparators.max(from, CalendarUnit.DAY.shift(to, -left, zone));
      double rest = amount.applyAsDouble(new Interval(sameDay, to));
      heads.add(amount.applyAsDouble(new Interval(from, to)) - rest);
      rests.add(rest);
    }
    if (rests.size() < (left < FEWEST_DAYS_OF_ONE ? 2 : 1)) {
      return null;
    }
    double spread =
        rests.size() == 1
            ? byPace.variance()
            : Math.max(2 * noise, DOUBT * Stats.of(rests).sampleVariance());
    // They are a poor example for a period that has gone differently so far.
    double unlike =
        (beforeToday - Quantiles.median().compute(heads)) * Math.min(1, left / (passed + 1.0));
    return new Remainder(Quantiles.median().compute(rests) - todaySoFar, spread + square(unlike));
  }

  private long days(Instant from, Instant to) {
    return ChronoUnit.DAYS.between(from.atZone(zone).toLocalDate(), to.atZone(zone).toLocalDate());
  }
}
