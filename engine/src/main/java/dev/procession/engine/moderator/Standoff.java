package dev.procession.engine.moderator;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/**
 * Holds items for a while before they reach the moderator, so that stragglers can be sorted in.
 * When an item's time is up, the held items of its key that sort before it leave first, and then
 * the item itself. Any thread may call any method.
 */
public final class Standoff<K, I> {
  private final LongSupplier nanoClock;
  private final BiConsumer<K, I> receiver;
  private final Map<K, Queue<Held>> byKey = new HashMap<>();
  private final Queue<Held> byDue = new PriorityQueue<>(Comparator.comparingLong(held -> held.due));

  private final class Held {
    final K key;
    final I item;
    final long due;
    boolean released;

    Held(K key, I item, long due) {
      this.key = key;
      this.item = item;
      this.due = due;
    }
  }

  public Standoff(LongSupplier nanoClock, BiConsumer<K, I> receiver) {
    this.nanoClock = nanoClock;
    this.receiver = receiver;
  }

  public synchronized void hold(K key, I item, Duration time, Comparator<I> order) {
    Held held = new Held(key, item, nanoClock.getAsLong() + time.toNanos());
    byDue.add(held);
    byKey
        .computeIfAbsent(
            key, unused -> new PriorityQueue<>(Comparator.comparing(each -> each.item, order)))
        .add(held);
  }

  /** Passes on the items whose time is up. Returns the time until the next item is due. */
  public synchronized Duration release() {
    long now = nanoClock.getAsLong();
    while (!byDue.isEmpty() && byDue.element().due <= now) {
      releaseUpTo(byDue.remove());
    }
    return byDue.isEmpty() ? Moderator.NEVER : Duration.ofNanos(byDue.element().due - now);
  }

  /** Passes on up to so many items ahead of their time, to make room. */
  public synchronized void releaseEarly(int count) {
    for (int i = 0; i < count && !byDue.isEmpty(); i++) {
      releaseUpTo(byDue.remove());
    }
  }

  private void releaseUpTo(Held last) {
    while (!last.released) {
      Queue<Held> sorted = requireNonNull(byKey.get(last.key));
      Held next = sorted.remove();
      next.released = true;
      if (sorted.isEmpty()) {
        byKey.remove(last.key);
      }
      receiver.accept(next.key, next.item);
    }
  }
}
