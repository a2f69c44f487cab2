package dev.procession.engine.kpi;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A figure, and how well it is known.
 *
 * @param value null where it is absent
 * @param approximate whether it rests on a percentile that is known only within 1%
 */
public record Estimate(@Nullable BigDecimal value, boolean approximate) {
  public static Estimate exact(@Nullable BigDecimal value) {
    return new Estimate(value, false);
  }
}
