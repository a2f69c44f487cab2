package dev.procession.ejb.analysis.fact;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * A number of any length, in a form that the facts can add and order exactly. DuckDB's decimals end
 * at 38 digits and are slow beyond 18, while a model's have up to 60. Numbers are in the order of
 * their three parts.
 *
 * @param whole rounded down
 * @param fraction the first 18 decimal places of what is left. It is outside their range where the
 *     whole part does not fit.
 * @param rest any further digits. Hardly any number has them.
 */
public record SplitNumber(long whole, long fraction, @Nullable String rest) {
  public static final int PLACES = 18;
  public static final long ONE = 1_000_000_000_000_000_000L;

  /** Beyond any float. Adding it makes a number positive, and gives it a fixed length. */
  private static final int MOST_DIGITS = 310;

  private static final BigDecimal LIFT =
      BigDecimal.TEN.pow(MOST_DIGITS).multiply(BigDecimal.valueOf(2));

  public static SplitNumber of(BigDecimal value) {
    BigDecimal whole = value.setScale(0, RoundingMode.FLOOR);
    if (whole.precision() > PLACES && whole.toBigInteger().bitLength() >= Long.SIZE) {
      String lifted = LIFT.add(value).stripTrailingZeros().toPlainString();
      return value.signum() > 0
          ? new SplitNumber(Long.MAX_VALUE, ONE, lifted)
          : new SplitNumber(Long.MIN_VALUE, -1, lifted);
    }
    if (value.scale() <= 0) {
      return new SplitNumber(whole.longValue(), 0, null);
    }
    BigDecimal places = value.subtract(whole).movePointRight(PLACES);
    BigDecimal rest = places.subtract(places.setScale(0, RoundingMode.FLOOR));
    return new SplitNumber(
        whole.longValue(),
        places.longValue(),
        rest.signum() == 0 ? null : rest.stripTrailingZeros().toPlainString());
  }

  public BigDecimal value() {
    if (rest != null && (fraction < 0 || fraction == ONE)) {
      return new BigDecimal(rest).subtract(LIFT);
    }
    BigDecimal value = BigDecimal.valueOf(whole);
    if (fraction != 0) {
      value = value.add(BigDecimal.valueOf(fraction, PLACES));
    }
    return rest == null ? value : value.add(new BigDecimal(rest).movePointLeft(PLACES));
  }
}
