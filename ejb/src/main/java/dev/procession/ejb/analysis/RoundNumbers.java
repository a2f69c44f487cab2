package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.kpi.Aggregate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The numbers that a person would choose as the bounds of bins. */
final class RoundNumbers {
  /** From a second to a year. */
  private static final List<BigDecimal> DURATIONS =
      LongStream.of(
              1,
              2,
              5,
              10,
              15,
              30,
              60,
              120,
              300,
              600,
              900,
              1800,
              3600,
              7200,
              10_800,
              21_600,
              43_200,
              86_400,
              172_800,
              432_000,
              864_000,
              2_592_000,
              5_184_000,
              8_640_000,
              31_536_000)
          .mapToObj(BigDecimal::valueOf)
          .toList();

  private static final BigDecimal YEAR = DURATIONS.get(DURATIONS.size() - 1);

  private static final int FEW = 25;

  private RoundNumbers() {}

  /** The smallest round width that is not below a positive one. */
  static BigDecimal widthFrom(BigDecimal least, boolean duration) {
    if (duration && least.compareTo(YEAR) > 0) {
      return widthFrom(least.divide(YEAR, MathContext.DECIMAL64), false).multiply(YEAR);
    }
    BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(least.precision() - least.scale() - 1);
    Stream<BigDecimal> widths =
        duration && least.compareTo(BigDecimal.ONE) > 0
            ? DURATIONS.stream()
            : Stream.of(1, 2, 5, 10).map(factor -> power.multiply(BigDecimal.valueOf(factor)));
    return widths.filter(width -> width.compareTo(least) >= 0).findFirst().orElseThrow();
  }

  /** The largest multiple of a width that is not above a value. */
  static BigDecimal down(BigDecimal value, BigDecimal width) {
    return requireNonNull(
        Aggregate.plain(value.divide(width, 0, RoundingMode.FLOOR).multiply(width)));
  }

  /**
   * Where to cut some values, which are in order: at each if there are few, and otherwise at round
   * numbers with at least a hundredth of the values between them.
   */
  static List<BigDecimal> thresholds(List<BigDecimal> values, boolean duration) {
    List<BigDecimal> distinct =
        values.stream().map(each -> requireNonNull(Aggregate.plain(each))).distinct().toList();
    if (distinct.size() <= FEW) {
      return distinct;
    }
    // Values such as 36.1 to 37.9 lie too close together for numbers that are round by themselves.
    BigDecimal range = values.get(values.size() - 1).subtract(values.get(0));
    BigDecimal grid = widthFrom(range.divide(BigDecimal.valueOf(FEW)), duration);
    List<BigDecimal> thresholds = new ArrayList<>();
    int cut = 0;
    for (int index = 0; index < values.size(); index++) {
      BigDecimal round = near(values.get(index), duration).max(down(values.get(index), grid));
      if (index == 0
          || (round.compareTo(values.get(index - 1)) > 0 && 100 * (index - cut) >= values.size())) {
        thresholds.add(round);
        cut = index;
      }
    }
    return thresholds;
  }

  /** A round number at a value or a little below it. */
  static BigDecimal near(BigDecimal value, boolean duration) {
    return value.signum() == 0
        ? BigDecimal.ZERO
        : down(value, widthFrom(value.abs().divide(BigDecimal.valueOf(20)), duration));
  }
}
