package dev.procession.ejb.node;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * The server's time, which tests turn by hand. Only a thread that blocks, or that measures its own
 * work, reads {@link System#nanoTime} instead. Any thread may read it.
 */
public interface Clock extends InstantSource {
  Clock SYSTEM =
      new Clock() {
        @Override
        public Instant instant() {
          return Instant.now();
        }

        @Override
        public long nanos() {
          return System.nanoTime();
        }
      };

  /** A reading for measuring intervals. Unlike the time of day, it never jumps. */
  long nanos();

  /** How long ago {@link #nanos} gave a reading. */
  default Duration since(long nanos) {
    return Duration.ofNanos(nanos() - nanos);
  }

  default boolean hasPassed(Duration interval, long since) {
    return since(since).compareTo(interval) >= 0;
  }
}
