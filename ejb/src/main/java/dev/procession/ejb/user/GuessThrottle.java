package dev.procession.ejb.user;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/**
 * Slows the guessing of passwords. After some wrong ones, a caller's next is not looked at until a
 * wait has passed that doubles each time. It reads no clock. Any thread may call it.
 */
final class GuessThrottle {
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final int MOST_DOUBLINGS = 8;
  private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(30);

  private final int free;
  private final Cache<String, Wrong> wrong = CacheBuilder.newBuilder().maximumSize(100_000).build();

  private record Wrong(int count, Instant last) {}

  /** Makes one that lets each caller be wrong so many times with no wait. */
  GuessThrottle(int free) {
    this.free = free;
  }

  /** How long a caller still has to wait. */
  Duration waitOf(String caller, Instant now) {
    Wrong known = wrong.getIfPresent(caller);
    if (known == null || known.count() < free) {
      return Duration.ZERO;
    }
    Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(known.count() - free, MOST_DOUBLINGS));
    return Comparators.max(Duration.ZERO, Duration.between(now, known.last().plus(wait)));
  }

  void noteWrong(String caller, Instant now) {
    wrong
        .asMap()
        .merge(
            caller,
            new Wrong(1, now),
            (known, first) ->
                known.last().plus(FORGOTTEN_AFTER).isAfter(now)
                    ? new Wrong(known.count() + 1, now)
                    : first);
  }
}
