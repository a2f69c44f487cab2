package dev.procession.engine.chain;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.api.chain.HostSide;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.engine.event.InvalidEventException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A chain's host end. It queues batches in their order until it is opened, and after that stores
 * each on its sender's thread. Any thread may call it.
 */
final class HostEnd implements HostSide {
  private static final long CAPACITY = 16 << 20;
  private static final int OVERHEAD = 500;
  private static final Duration MAX_WAIT_FOR_ROOM = Duration.ofSeconds(20);
  private static final Duration RETRY = Duration.ofMillis(250);

  private final Function<List<Message>, Receipt> store;
  private final Deque<Queued> queue = new ArrayDeque<>();
  private long weight;
  private volatile boolean open;
  private volatile boolean closed;
  private volatile @Nullable Instant queuedSince;

  private record Queued(List<Message> messages, long weight, CompletableFuture<Receipt> receipt) {}

  HostEnd(Function<List<Message>, Receipt> store) {
    this.store = store;
  }

  /** The failure of a batch whose chain was shut down before the batch was done. */
  static IOException shutdownFailure() {
    return new IOException("The chain is shut down");
  }

  static CompletableFuture<Receipt> failedByShutdown() {
    return failedFuture(shutdownFailure());
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    try {
      CompletableFuture<Receipt> queued = open ? null : enqueue(messages);
      return queued != null
          ? queued
          : closed ? failedByShutdown() : completedFuture(store.apply(messages));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failedFuture(e);
    } catch (RuntimeException e) {
      return failedFuture(e);
    }
  }

  /** Returns null if this end has been opened or closed meanwhile, so that nothing is queued. */
  private synchronized @Nullable CompletableFuture<Receipt> enqueue(List<Message> messages)
      throws InterruptedException {
    for (long end = System.nanoTime() + MAX_WAIT_FOR_ROOM.toNanos();
        weight >= CAPACITY && !closed; ) {
      if (end - System.nanoTime() <= 0) {
        return failedFuture(
            new IOException("The queue is full, and the application is not initialized"));
      }
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    if (open || closed) {
      return null;
    }
    Queued batch = new Queued(List.copyOf(messages), weigh(messages), new CompletableFuture<>());
    queue.add(batch);
    weight += batch.weight;
    queuedSince = requireNonNullElse(queuedSince, Instant.now());
    return batch.receipt;
  }

  private static long weigh(@Nullable Object value) {
    if (value instanceof Message message) {
      Rejected rejected = Rejected.in(message);
      return OVERHEAD + weigh(rejected == null ? message.payload() : rejected.message());
    } else if (value instanceof Collection<?> items) {
      return items.stream().mapToLong(HostEnd::weigh).sum();
    }
    return value instanceof byte[] bytes ? bytes.length : String.valueOf(value).length();
  }

  /** When the queue last stopped being empty, or null while it is empty. */
  @Nullable Instant queuedSince() {
    return queuedSince;
  }

  /** Opens this end. Queued batches are stored first, on a thread of their own. */
  void open(ThreadFactory threads) {
    if (first() != null) {
      threads.newThread(this::drain).start();
    }
  }

  private void drain() {
    for (Queued batch = first(); batch != null; batch = first()) {
      try {
        batch.receipt.complete(store.apply(batch.messages));
      } catch (InvalidEventException refused) {
        batch.receipt.completeExceptionally(refused);
      } catch (RuntimeException unavailable) {
        Uninterruptibles.sleepUninterruptibly(RETRY);
        continue;
      }
      removeFirst();
    }
  }

  /**
   * The oldest queued batch. Finding none opens this end, under the lock, so no batch overtakes.
   */
  private synchronized @Nullable Queued first() {
    if (queue.isEmpty()) {
      open = true;
      queuedSince = null;
    }
    return queue.peek();
  }

  private synchronized void removeFirst() {
    Queued batch = queue.poll();
    weight -= batch == null ? 0 : batch.weight;
    notifyAll();
  }

  /**
   * Fails the queued batches and wakes their senders. They were never acknowledged, so the peer
   * still has them.
   */
  void close() {
    List<Queued> dropped;
    synchronized (this) {
      closed = true;
      dropped = List.copyOf(queue);
      queue.clear();
      queuedSince = null;
      notifyAll();
    }
    dropped.forEach(batch -> batch.receipt.completeExceptionally(shutdownFailure()));
  }
}
