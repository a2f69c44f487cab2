package dev.procession.engine.field;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The range of a model's decimals, which keeps their exact sums and squares short. */
public final class DecimalRange {
  private static final int MAX_WHOLE_DIGITS = 30;
  private static final int MAX_PLACES = 30;

  private DecimalRange() {}

  /** A {@code Long}, a finite {@code Double} or a {@code BigDecimal} as a decimal. */
  public static BigDecimal of(Object number) {
    if (number instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    return number instanceof Double real ? BigDecimal.valueOf(real) : (BigDecimal) number;
  }

  /**
   * The value rounded to 30 places. Takes no longer for a huge exponent than for a small one.
   *
   * @throws Mismatch if it has more than 30 digits before the point
   */
  public static BigDecimal inRange(BigDecimal value) {
    long wholeDigits = (long) value.precision() - value.scale();
    if (wholeDigits < -MAX_PLACES || (wholeDigits > MAX_WHOLE_DIGITS && value.signum() == 0)) {
      return BigDecimal.ZERO;
    }
    if (wholeDigits > MAX_WHOLE_DIGITS) {
      throw new Mismatch(
          "a decimal of at most " + MAX_WHOLE_DIGITS + " digits before the point",
          "one of " + wholeDigits);
    }
    if (value.scale() > MAX_PLACES) {
      return value.setScale(MAX_PLACES, RoundingMode.HALF_EVEN);
    }
    return value.scale() < 0 ? value.setScale(0, RoundingMode.UNNECESSARY) : value;
  }
}
