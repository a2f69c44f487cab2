package dev.procession.engine.kpi;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where one count or sum in progress is heading: its value so far, and the {@link Remainder}
 * that its {@link WeeklyPace} and its {@link EarlierPeriods} foretell. It reads a bounded number of
 * hours, days and months, however many instances there are. For one thread.
 */
final class PeriodEndReader {
  private static final int MOST_DAYS = 91;
  private static final int FEWEST_DAYS = 7;
  private static final int FEWEST_BUSY_DAYS = 5;

  /** It looks at most so many times further ahead than it can look back. */
  private static final int REACH = 5;

  private static final double EARLY = 0.1;

  private final KpiReader reader;
  private final Kpi kpi;
  private final Interval period;
  private final ZoneId zone;
  private final Instant today;
  private final @Nullable CalendarUnit longUnit;

  PeriodEndReader(KpiReader reader, Kpi kpi, Interval period) {
    this.reader = reader;
    this.kpi = kpi;
    this.period = period;
    zone = reader.zone();
    today = CalendarUnit.DAY.start(reader.now(), zone);
    longUnit =
        Stream.of(CalendarUnit.MONTH, CalendarUnit.QUARTER, CalendarUnit.YEAR)
            .filter(unit -> period.isOne(unit, zone))
            .findFirst()
            .orElse(null);
  }

  /** Null where there is too little to go on. */
  @Nullable PeriodEnd read(BigDecimal value) {
    Instant began = began();
    if (began == null) {
      return null;
    }
    NavigableMap<Instant, Double> byDay =
        amounts(new Interval(day(-MOST_DAYS), day(1)), CalendarUnit.DAY);
    // The first day is left out, since it is seldom a whole one.
    double[] days =
        Stream.iterate(day(-1), day -> day.isAfter(began), day -> shift(day, -1))
            .limit(MOST_DAYS)
            .mapToDouble(day -> byDay.getOrDefault(day, 0.0))
            .toArray();
    if (days.length < FEWEST_DAYS
        || Arrays.stream(days).filter(day -> day != 0).count() < FEWEST_BUSY_DAYS
        || Duration.between(today, period.to()).toDays() > (long) REACH * days.length) {
      return null;
    }
    NavigableMap<Instant, Double> byHour =
        amounts(new Interval(day(-FEWEST_DAYS), day(1)), CalendarUnit.HOUR);
    boolean canFall =
        Stream.concat(byDay.values().stream(), byHour.values().stream()).anyMatch(each -> each < 0);
    WeeklyPace pace = new WeeklyPace(days, byHour.headMap(today), today, zone);
    Instant nextHour = CalendarUnit.HOUR.next(reader.now(), zone);
    double todaySoFar = byHour.subMap(today, nextHour).values().stream().mapToDouble(x -> x).sum();
    double booked = amount(new Interval(nextHour, period.to()));
    Remainder rest = remainder(pace, began, value.doubleValue() - booked, todaySoFar);
    // Shares that lie ahead, as at a due date, are a part of what is to come, and not an addition.
    double[] more =
        Arrays.stream(new double[] {0, -Remainder.RANGE, Remainder.RANGE})
            .map(deviations -> rest.at(deviations, canFall) - booked)
            .map(amount -> canFall ? amount : Math.max(0, amount))
            .toArray();
    double unseen = began.isAfter(period.from()) ? pace.amount(period.from(), began) : 0;
    if (!Double.isFinite(more[0] + more[1] + more[2] + unseen)) {
      return null;
    }
    int scale = scale(more[2] - more[1], Arrays.stream(days).allMatch(day -> day % 1 == 0));
    return new PeriodEnd(
        rounded(value, more[0], scale, canFall),
        rounded(value, more[1], scale, canFall),
        rounded(value, more[2], scale, canFall),
        BigDecimal.valueOf(unseen),
        canFall,
        pace.business(period.from(), reader.now())
            <= EARLY * pace.business(period.from(), period.to()));
  }

  private Remainder remainder(WeeklyPace pace, Instant began, double soFar, double todaySoFar) {
    Remainder byPace = pace.remainder(reader.now(), period.to(), todaySoFar);
    Remainder byExample =
        longUnit == null
            ? null
            : new EarlierPeriods(period, longUnit, zone, this::amount)
                .remainder(
                    today,
                    began,
                    soFar - todaySoFar,
                    todaySoFar,
                    byPace,
                    pace.noise(reader.now(), period.to()));
    return byExample == null ? byPace : byPace.and(byExample);
  }

  /** The first day with a share, looking a little further back than anything else is read. */
  private @Nullable Instant began() {
    Instant oldest =
        Comparators.min(
            day(-MOST_DAYS),
            longUnit == null
                ? period.from()
                : longUnit.shift(period.from(), -EarlierPeriods.MOST, zone));
    Interval past = new Interval(CalendarUnit.MONTH.shift(oldest, -1, zone), today);
    NavigableMap<Instant, Long> months =
        reader.source().counts(kpi.measures(), past, CalendarUnit.MONTH);
    if (months.isEmpty()) {
      return null;
    }
    Instant first = months.firstKey();
    return first.isBefore(CalendarUnit.MONTH.start(oldest, zone))
        ? first
        : reader
            .source()
            .counts(
                kpi.measures(),
                new Interval(first, CalendarUnit.MONTH.next(first, zone)),
                CalendarUnit.DAY)
            .firstKey();
  }

  /** Digits much finer than the range is wide would only pretend to be known. */
  private static int scale(double width, boolean whole) {
    int scale = width <= 0 ? 2 : 1 - (int) Math.floor(Math.log10(width));
    return Math.min(scale, whole ? 0 : 6);
  }

  private static BigDecimal rounded(BigDecimal value, double more, int scale, boolean canFall) {
    if (more == 0) {
      return value;
    }
    BigDecimal total = value.add(BigDecimal.valueOf(more)).setScale(scale, RoundingMode.HALF_UP);
    return requireNonNull(Aggregate.plain(canFall ? total : total.max(value)));
  }

  private NavigableMap<Instant, Double> amounts(Interval interval, CalendarUnit step) {
    return new TreeMap<>(
        Maps.transformValues(
            reader.source().steps(kpi.measures(), interval, step),
            totals -> number(totals.value(kpi))));
  }

  private double amount(Interval interval) {
    return number(reader.value(kpi, interval));
  }

  private static double number(Estimate estimate) {
    return estimate.value() == null ? 0 : estimate.value().doubleValue();
  }

  private Instant day(int afterToday) {
    return shift(today, afterToday);
  }

  private Instant shift(Instant day, int days) {
    return CalendarUnit.DAY.shift(day, days, zone);
  }
}
