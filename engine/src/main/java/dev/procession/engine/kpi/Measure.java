package dev.procession.engine.kpi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one KPI aggregates.
 *
 * @param name the KPI's name, under which cells keep its aggregate
 * @param function how values are combined
 * @param percentile 1 to 99 for {@link Function#PERCENTILE}, and otherwise 0
 * @param dimensions the names that it can be broken down by on its tile and its page
 * @param adHoc null for a measure that has cells
 */
public record Measure(
    String name, Function function, int percentile, List<String> dimensions, @Nullable AdHoc adHoc)
    implements Kpi.Definition {
  public Measure(String name, Function function, int percentile, List<String> dimensions) {
    this(name, function, percentile, dimensions, null);
  }

  /** The ways to combine values. Their names are stored. */
  public enum Function {
    /** The number of shares. */
    COUNT,
    /** The sum of all shares up to the end of the period: 1 at a start, and -1 at an end. */
    OPEN,
    SUM,
    AVG,
    MIN,
    MAX,
    STDDEV,
    PERCENTILE,
    /** The number of different values. No cell has it. */
    DISTINCT,
    /** Keeps all that the other functions need, for a summary. Read as a KPI, it is the average. */
    SUMMARY
  }
}
