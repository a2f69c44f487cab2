package dev.procession.engine.kpi;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A KPI's value over a period. A null value is absent.
 *
 * @param series in order of time, where a step was asked for
 * @param outside the far-off times that the series leaves out, since it would be too long
 */
public record Reading(Estimate total, @Nullable List<Point> series, List<Outlier> outside) {
  /** The value in the step that begins at a time. */
  public record Point(Instant start, @Nullable BigDecimal value, boolean approximate) {}

  /** The value in some months that lie far from the others. */
  public record Outlier(Interval interval, Estimate estimate) {}

  /** The first of the highest points, or null where none has a value. */
  public static @Nullable Point peak(List<Point> points) {
    return points.stream()
        .filter(point -> point.value() != null)
        .max(Comparator.comparing(point -> Objects.requireNonNull(point.value())))
        .orElse(null);
  }

  public @Nullable BigDecimal value() {
    return total.value();
  }

  /** Whether any of its figures is known only within 1%. */
  public boolean anyApproximate() {
    return total.approximate()
        || (series != null && series.stream().anyMatch(Point::approximate))
        || outside.stream().anyMatch(outlier -> outlier.estimate().approximate());
  }
}
