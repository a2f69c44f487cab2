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

  /** Null where there is nothing to compare. */
  static @Nullable PeriodChange of(Headline headline, KpiReader reader, Instant now) {
    Kpi kpi = headline.kpi();
    ZoneId zone = headline.model().zone();
    Interval before = kpi.period().before(now, zone);
    BigDecimal value = headline.value();
    if (before == null || value == null) {
      return null;
    }
    // A count or a sum that is still growing is compared with an equal part of the period before.
    boolean growing = kpi.isAdditive() && headline.interval().contains(now);
    if (growing) {
      Duration passed = Duration.between(headline.interval().from(), now);
      if (passed.compareTo(SHORTEST) < 0) {
        return null;
      }
      Instant reached = CalendarUnit.HOUR.next(before.from().plus(passed), zone);
      before = new Interval(before.from(), Comparators.min(before.to(), reached));
    }
    Estimate estimate = reader.value(kpi, before);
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
                growing ? "at this point of" : "in",
                name(kpi.period())));
  }

  private static String amount(
      Headline headline, BigDecimal rise, BigDecimal earlier, boolean approximate) {
    if (rise.signum() == 0) {
      return approximate ? "About the same" : "No change";
    }
    String arrow = (rise.signum() > 0 ? "▲ " : "▼ ") + Headline.marked("", approximate);
    if (headline.unit().equals("%")) {
      return arrow + headline.figure(rise.abs()) + " points";
    }
    if (earlier.signum() <= 0) {
      return arrow + headline.text(rise.abs());
    }
    BigDecimal percent = rise.abs().movePointRight(2).divide(earlier, new MathContext(2));
    return arrow + Wording.exact(percent) + "%";
  }

  private static String tone(Goal goal, BigDecimal rise) {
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
