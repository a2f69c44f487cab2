package dev.procession.ejb.work;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Holds the watermark back for a second after the nodes seem to have caught up. While one node is
 * stuck, the broker holds back the other nodes' messages too, and they take that for an empty queue
 * and report the present time. When the stuck node goes on, they need a moment to report an earlier
 * time again. For one thread.
 */
final class CatchUpDelay {
  private static final Duration BEHIND = Duration.ofSeconds(2);
  private static final Duration DELAY = Duration.ofSeconds(1);

  /** The recent reports that were far behind. */
  private final Deque<Hold> holds = new ArrayDeque<>();

  private Instant previous = Instant.EPOCH;
  private boolean wasBehind;

  private record Hold(Instant reported, Instant until) {}

  /** Takes the earliest time that any node reports now, and returns the time to go by. */
  Instant delay(Instant reported, Instant now) {
    // The previous report may have held until just now, however long ago it was read.
    if (wasBehind) {
      holds.add(new Hold(previous, now.plus(DELAY)));
    }
    previous = reported;
    wasBehind = reported.isBefore(now.minus(BEHIND));
    holds.removeIf(hold -> !hold.until.isAfter(now));
    return holds.stream().map(Hold::reported).reduce(reported, Comparators::min);
  }
}
