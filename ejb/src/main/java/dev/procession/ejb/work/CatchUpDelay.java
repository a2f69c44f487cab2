package dev.procession.ejb.work;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Believes only after a second that the nodes have caught up. While one node is stuck, the broker
 * holds back the others' messages too, and they take that for an empty queue. When it goes on, they
 * need a moment to withdraw their claims. For one thread.
 */
final class CatchUpDelay {
  private static final Duration BEHIND = Duration.ofSeconds(2);
  private static final Duration DOUBT = Duration.ofSeconds(1);

  /** The recent claims that were far behind. */
  private final Deque<Doubt> doubts = new ArrayDeque<>();

  private Instant previous = Instant.EPOCH;
  private boolean wasBehind;

  private record Doubt(Instant claimed, Instant until) {}

  /** Takes the least that the nodes claim now, and returns how much of it to believe. */
  Instant believe(Instant claimed, Instant now) {
    // The previous claim may have held until just now, however long ago it was read.
    if (wasBehind) {
      doubts.add(new Doubt(previous, now.plus(DOUBT)));
    }
    previous = claimed;
    wasBehind = claimed.isBefore(now.minus(BEHIND));
    doubts.removeIf(doubt -> !doubt.until.isAfter(now));
    return doubts.stream().map(Doubt::claimed).reduce(claimed, Comparators::min);
  }
}
