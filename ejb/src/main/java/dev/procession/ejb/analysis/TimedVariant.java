package dev.procession.ejb.analysis;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of activities, and the instances that took it.
 *
 * @param id its hash
 * @param activities the first 500, followed by an entry such as {@code (12 more)} if it is longer
 */
public record TimedVariant(String id, List<String> activities, long instances, Span span) {
  /** From an instance's first event to its last, in seconds. */
  public record Span(@Nullable BigDecimal avg, @Nullable BigDecimal median) {}
}
