package dev.procession.emitter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * The events that the broker has not stored yet, oldest first and bounded by their size. Any thread
 * may offer, and one sends.
 */
final class EventBuffer {
  static final int BATCH_EVENTS = 1_000;
  static final int BATCH_BYTES = 256 << 10;

  private static final System.Logger LOG = System.getLogger(Emitter.class.getName());

  private final long capacity;
  private final Queue<byte[]> events = new ArrayDeque<>();
  private long bytes;
  private long taken;
  private long sent;
  private long dropped;
  private boolean closed;

  /** Whether a drop has been logged since the buffer was last empty. */
  private boolean warned;

  EventBuffer(long capacity) {
    this.capacity = capacity;
  }

  synchronized boolean offer(byte[] event) {
    if (closed || bytes + event.length > capacity) {
      dropped++;
      if (!warned) {
        warned = true;
        String reason = closed ? "the emitter is closed" : "the buffer is full";
        LOG.log(Level.ERROR, "Events for Procession are being dropped: " + reason);
      }
      return false;
    }
    events.add(event);
    bytes += event.length;
    taken++;
    notifyAll();
    return true;
  }

  /** Waits for events and returns the oldest, which stay here. An empty batch means closed. */
  synchronized List<byte[]> awaitBatch() throws InterruptedException {
    while (events.isEmpty() && !closed) {
      wait();
    }
    List<byte[]> batch = new ArrayList<>();
    long size = 0;
    for (byte[] event : events) {
      size += event.length;
      if (batch.size() == BATCH_EVENTS || (size > BATCH_BYTES && !batch.isEmpty())) {
        break;
      }
      batch.add(event);
    }
    return batch;
  }

  /** Removes the oldest events, which the broker has stored, unless they were abandoned. */
  synchronized void confirm(int count) {
    for (int left = count; left > 0 && !events.isEmpty(); left--) {
      bytes -= events.remove().length;
      sent++;
    }
    warned = warned && !events.isEmpty();
    notifyAll();
  }

  synchronized boolean awaitSent(Duration timeout) throws InterruptedException {
    long goal = taken;
    long began = System.nanoTime();
    long timeoutNanos = NANOSECONDS.convert(timeout);
    long left = timeoutNanos;
    while (sent < goal && !events.isEmpty() && left > 0) {
      NANOSECONDS.timedWait(this, left);
      left = timeoutNanos - (System.nanoTime() - began);
    }
    return sent >= goal;
  }

  synchronized Counts counts() {
    return new Counts(sent, events.size(), dropped);
  }

  /** Takes no more. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** Drops what still waits. */
  synchronized void abandon() {
    if (!events.isEmpty()) {
      LOG.log(Level.ERROR, "Closed with {0} events that did not reach Procession", events.size());
    }
    dropped += events.size();
    events.clear();
    bytes = 0;
    notifyAll();
  }
}
