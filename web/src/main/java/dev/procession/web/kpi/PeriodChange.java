package dev.procession.web.kpi;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How a KPI's value differs from that of the period before.
 *
 * @param amount such as "▲ 12%"
 * @param tone {@code good} or {@code bad} where its goal says which way is better, and else empty
 * @param since what it is compared with
 */
public record PeriodChange(String amount, String tone, String since) {
  /** The period before is read in whole hours, which would distort a shorter comparison. */
  private static final Duration SHORTEST = Duration.ofHours(6);

  /**
   * What a KPI's period is held against.
   *
   * @param partial whether it is only as much of the period before as has passed of the present one
   */
  public record Before(Interval interval, boolean partial) {}

  /** Null where the period has none before it, or has only just begun. */
  public static @Nullable Before before(Headline headline, Instant now) {
    Kpi kpi = headline.kpi();
    ZoneId zone = headline.model().zone();
    Interval before = kpi.period().before(now, zone);
    if (before == null) {
      return null;
    }
    // A count or a sum that is still growing is compared with an equal part of the period before.
    if (!kpi.isAdditive() || !headline.interval().contains(now)) {
      return new Before(before, false);
    }
    Duration passed = Duration.between(headline.interval().from(), now);
    if (passed.compareTo(SHORTEST) < 0) {
      return null;
    }
    Instant reached = CalendarUnit.HOUR.next(before.from().plus(passed), zone);
    return new Before(new Interval(before.from(), Comparators.min(before.to(), reached)), true);
  }

  /** Null where there is nothing to compare. */
  static @Nullable PeriodChange of(Headline headline, KpiReader reader, Instant now) {
    Kpi kpi = headline.kpi();
    Before before = before(headline, now);
    BigDecimal value = headline.value();
    if (before == null || value == null) {
      return null;
    }
    Estimate estimate = reader.value(kpi, before.interval());
    BigDecimal earlier = estimate.value();
    if (earlier == null) {
      return null;
    }
    BigDecimal rise = value.subtract(earlier);
    return new PeriodChange(
        amount(headline, rise, earlier, headline.approximate() || estimate.approximate()),
        tone(kpi.goal(), rise),
        "from %s %s %s"
            .formatted(
                Headline.marked(headline.text(earlier), estimate.approximate()),
                before.partial() ? "at this point of" : "in",
                name(kpi.period())));
  }

  private static String amount(
      Headline headline, BigDecimal rise, BigDecimal earlier, boolean approximate) {
    if (rise.signum() == 0) {
      return approximate ? "About the same" : "No change";
    }
    String relative = relative(headline, rise, earlier);
    return arrow(rise)
        + Headline.marked(relative.isEmpty() ? size(headline, rise) : relative, approximate);
  }

  /** A rise or a fall in the KPI's own unit, such as "▲ 120" or "▼ 3.5 points". */
  public static String absolute(Headline headline, BigDecimal rise) {
    return rise.signum() == 0 ? "No change" : arrow(rise) + size(headline, rise);
  }

  /** Its size as a part of the earlier value, such as "12%". Empty where that would say nothing. */
  public static String relative(Headline headline, BigDecimal rise, BigDecimal earlier) {
    if (isPercentage(headline) || earlier.signum() <= 0 || rise.signum() == 0) {
      return "";
    }
    return Wording.exact(rise.abs().movePointRight(2).divide(earlier, new MathContext(2))) + "%";
  }

  private static String arrow(BigDecimal rise) {
    return rise.signum() > 0 ? "▲ " : "▼ ";
  }

  private static String size(Headline headline, BigDecimal rise) {
    return isPercentage(headline)
        ? headline.figure(rise.abs()) + " points"
        : headline.text(rise.abs());
  }

  private static boolean isPercentage(Headline headline) {
    return "%".equals(headline.kpi().unit());
  }

  /** Whether a rise is {@code good} or {@code bad}. Empty where the goal does not say. */
  public static String tone(Goal goal, BigDecimal rise) {
    if (goal.target() == null || rise.signum() == 0) {
      return "";
    }
    return (rise.signum() > 0) == (goal.better() == Goal.Better.HIGHER) ? "good" : "bad";
  }

  private static String name(Period period) {
    if (!(period instanceof Period.Moving moving)) {
      return "the period before";
    }
    String unit = Ascii.toLowerCase(moving.unit().name());
    return "the " + (moving.count() == 1 ? unit : Wording.count(moving.count(), unit)) + " before";
  }
}
