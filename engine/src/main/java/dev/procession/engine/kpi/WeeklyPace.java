package dev.procession.engine.kpi;

import com.google.common.collect.Comparators;
import com.google.common.math.Quantiles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What a count or a sum has lately added on each weekday and in each hour of the day, and how much
 * that varies. So weekends and nights with no business are expected to have none. Immutable.
 */
final class WeeklyPace {
  /** A week counts half as much as the one two weeks after it. */
  private static final double FADING = Math.sqrt(0.5);

  /** How far the pace itself moves on, as a part of the variance between weeks. */
  private static final double DRIFT = 0.4;

  /** The usual day counts as much as this part of today, in judging how busy today is. */
  private static final double USUAL_DAY = 0.7;

  /** Even the most regular business may be early or late by this part of a day's amount. */
  private static final double TIMING = 0.2;

  private final ZoneId zone;
  private final Instant today;
  private final double[] byWeekday = new double[7];

  /** The same without signs, which tells how busy a weekday is. */
  private final double[] sizeByWeekday = new double[7];

  private final double[] sizeByHour = new double[24];

  /** How many weeks of equal weight would tell as much as the fading ones. */
  private final double weeks;

  /** The variance of a week's amount, were its days independent. */
  private final double ofDays;

  /** The same as whole weeks show it, and never less. */
  private final double ofWeeks;

  /** The variance of an ordinary day, which a few lumps do not raise. */
  private final double ofOrdinaryDay;

  /**
   * Learns from the past.
   *
   * @param days the amounts of at least seven days, from yesterday backwards
   * @param hours the amounts of the latest hours that have any, by their starts
   */
  WeeklyPace(double[] days, Map<Instant, Double> hours, Instant today, ZoneId zone) {
    this.zone = zone;
    this.today = today;
    for (int back = 0; back < 7; back++) {
      int first = back;
      int count = (days.length - back + 6) / 7;
      int weekday = weekdayOf(back);
      byWeekday[weekday] = fading(count, week -> days[first + 7 * week]);
      sizeByWeekday[weekday] = fading(count, week -> Math.abs(days[first + 7 * week]));
    }
    learnHours(hours);
    double[] changes =
        IntStream.range(7, days.length)
            .mapToDouble(back -> square(days[back] - days[back - 7]))
            .toArray();
    ofOrdinaryDay = changes.length == 0 ? 0 : Quantiles.median().compute(changes);
    int whole = days.length / 7;
    weeks = 1 / fading(whole, week -> Math.pow(FADING, week) / weightOf(whole));
    if (whole == 1) {
      double mean = Arrays.stream(days).average().orElse(0);
      ofDays = 7 * Arrays.stream(days).map(day -> square(day - mean)).sum() / days.length;
      ofWeeks = ofDays;
    } else {
      double unbiased = weeks / (weeks - 1);
      ofDays =
          unbiased * fading(whole, week -> surprises(days, week).map(WeeklyPace::square).sum());
      ofWeeks =
          Math.max(ofDays, unbiased * fading(whole, week -> square(surprises(days, week).sum())));
    }
  }

  /** One more busy hour is spread over the whole day, so that a few events rule no hour out. */
  private void learnHours(Map<Instant, Double> hours) {
    hours.forEach((start, amount) -> sizeByHour[start.atZone(zone).getHour()] += Math.abs(amount));
    double sum = Arrays.stream(sizeByHour).sum();
    double spread = sum == 0 ? 1 : sum / hours.size() / 24;
    Arrays.setAll(sizeByHour, hour -> sizeByHour[hour] + spread);
  }

  /** How far the days of one past week lay from the pace. */
  private DoubleStream surprises(double[] days, int week) {
    return IntStream.range(7 * week, 7 * week + 7)
        .mapToDouble(back -> days[back] - byWeekday[weekdayOf(back)]);
  }

  /** The average over some weeks, from the latest backwards. */
  private static double fading(int weeks, IntToDoubleFunction ofWeek) {
    double sum = 0;
    for (int week = 0; week < weeks; week++) {
      sum += Math.pow(FADING, week) * ofWeek.applyAsDouble(week);
    }
    return sum / weightOf(weeks);
  }

  private static double weightOf(int weeks) {
    return (1 - Math.pow(FADING, weeks)) / (1 - FADING);
  }

  static double square(double number) {
    return number * number;
  }

  private int weekdayOf(int daysBeforeYesterday) {
    return Math.floorMod(weekday(today) - 1 - daysBeforeYesterday, 7);
  }

  private int weekday(Instant day) {
    return day.atZone(zone).getDayOfWeek().getValue() - 1;
  }

  /** What the time between two moments usually adds. */
  double amount(Instant from, Instant to) {
    return sum(byWeekday, from, to);
  }

  /** The business between two moments, where a whole week has 1. */
  double business(Instant from, Instant to) {
    return sum(sizeByWeekday, from, to) / Arrays.stream(sizeByWeekday).sum();
  }

  /** The least variance that the time between two moments can have, whatever else is known. */
  double noise(Instant from, Instant to) {
    return 7 * business(from, to) * ofOrdinaryDay;
  }

  /** What is still to come before an end. A day that has been busy so far stays somewhat busier. */
  Remainder remainder(Instant now, Instant end, double todaySoFar) {
    double usual = byWeekday[weekday(today)];
    double passed = partOfDay(today, today, now);
    double left = partOfDay(today, now, end);
    double busier = left * (todaySoFar - passed * usual) / (passed + USUAL_DAY);
    double ahead = business(now, end);
    double ofWeek = ofDays + (ofWeeks - ofDays) * Math.min(1, 2 * ahead);
    double asUsual =
        ofWeek * (ahead + square(ahead) * (1 / weeks + DRIFT))
            + square(TIMING * usual) * passed * left;
    // A rush may as well be over, so the range is at least as wide as what it adds.
    return new Remainder(
        amount(now, end) + busier,
        Math.max(asUsual, square(Math.max(0, busier) / Remainder.RANGE)));
  }

  private double sum(double[] ofWeekday, Instant from, Instant to) {
    // Whole weeks are taken at once, since a picked period may begin centuries ago.
    long wholeWeeks = ChronoUnit.WEEKS.between(from.atZone(zone), to.atZone(zone));
    Instant rest = from.atZone(zone).plusWeeks(wholeWeeks).toInstant();
    double sum = wholeWeeks * Arrays.stream(ofWeekday).sum();
    for (Instant day = CalendarUnit.DAY.start(rest, zone);
        day.isBefore(to);
        day = CalendarUnit.DAY.next(day, zone)) {
      sum += ofWeekday[weekday(day)] * partOfDay(day, rest, to);
    }
    return sum;
  }

  /** The part of a day's business that lies between two moments. A day may have 23 or 25 hours. */
  private double partOfDay(Instant day, Instant from, Instant to) {
    double all = 0;
    double within = 0;
    Instant end = CalendarUnit.DAY.next(day, zone);
    for (Instant hour = day; hour.isBefore(end); ) {
      Instant next = CalendarUnit.HOUR.next(hour, zone);
      double size = sizeByHour[hour.atZone(zone).getHour()];
      Duration shared = Duration.between(Comparators.max(hour, from), Comparators.min(next, to));
      all += size * Duration.between(hour, next).toSeconds();
      within += size * Math.max(0, shared.toSeconds());
      hour = next;
    }
    return within / all;
  }
}
