package dev.procession.engine.explain;

import com.google.common.collect.Range;
import dev.procession.engine.model.filter.Fields;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * How a number lies over the instances, which tells an amount from an ID, a time or a counter.
 *
 * @param whole whether it never has a fraction
 * @param min rounded down, as is {@code max}
 * @param withStart its correlation with the time at which an instance started
 * @param withEvents the correlation of its logarithm with that of the number of an instance's
 *     events
 */
public record NumberShape(boolean whole, long min, long max, double withStart, double withEvents) {
  private static final Pattern NAME_OF_ID =
      Pattern.compile("(?i)(^|[^\\p{L}])(id|no|nr|number|key|code|ref|zip|timestamp)$");

  /** Seconds since 1970, from 1998 to 2096. */
  private static final Range<Double> EPOCH = Range.closed(9e8, 4e9);

  private static final int FEW = 20;
  private static final double CLOSELY = 0.85;

  /** Whether it only names or dates something, so that "at least" would mean nothing. */
  public boolean isIdOrTime(String name, long present, long distinct) {
    if (distinct <= FEW) {
      return false;
    }
    boolean serial = whole && distinct >= 0.99 * present && (double) max - min < 2.0 * distinct;
    boolean epoch =
        DoubleStream.of(1, 1e3, 1e6, 1e9)
            .anyMatch(unit -> EPOCH.contains(min / unit) && EPOCH.contains(max / unit));
    return serial
        || epoch
        || Math.abs(withStart) > 0.98
        || (whole && NAME_OF_ID.matcher(Fields.words(name)).find());
  }

  /** Whether it is little else than a count of events, as a counter of updates is. */
  boolean countsEvents() {
    return withEvents >= CLOSELY;
  }
}
