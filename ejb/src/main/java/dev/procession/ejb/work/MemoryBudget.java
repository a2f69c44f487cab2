package dev.procession.ejb.work;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Bounds the events held in memory, by their weight in bytes. Whoever brings events waits for free
 * space before storing them, so the backlog stays in the broker. Any thread may call it.
 */
final class MemoryBudget {
  /** Some 50,000 small events. One intake batch for each waiting thread may come on top. */
  private static final long CAPACITY = 28 << 20;

  private long used;

  synchronized void take(long weight) {
    used += weight;
  }

  synchronized void give(long weight) {
    used -= weight;
    notifyAll();
  }

  synchronized boolean isFull() {
    return used >= CAPACITY;
  }

  /** Returns whether there is space, after waiting for it as long as given. */
  synchronized boolean await(Duration timeout) {
    long end = System.nanoTime() + timeout.toNanos();
    try {
      while (isFull() && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !isFull();
  }
}
