package dev.procession.ejb.analysis;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The figures that every process has, with a model or without.
 *
 * @param running the instances that are neither completed nor parked
 * @param events how many are applied
 */
public record Summary(
    long instances,
    long running,
    long parked,
    long events,
    long activities,
    long variants,
    Span span) {

  /**
   * From an instance's first event to its last, in seconds; null while there are no instances.
   *
   * @param approximate whether the median is known only within 1%
   */
  public record Span(
      @Nullable BigDecimal avg,
      @Nullable BigDecimal median,
      @Nullable BigDecimal min,
      @Nullable BigDecimal max,
      boolean approximate) {}
}
