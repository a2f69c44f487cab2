package dev.procession.emitter;

import dev.procession.api.Event;
import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Sends events to Procession's queue without making the caller wait. Any thread may call it, and an
 * application needs only one.
 *
 * <pre>
 * emit --&gt; buffer in memory --&gt; one thread --&gt; one persistent message for each batch
 * </pre>
 *
 * <p>A batch stays in the buffer until the broker has stored it. It may therefore arrive twice, and
 * the server drops the second copy of each event by its {@code source} and {@code id}.
 */
public final class Emitter implements EventSink, AutoCloseable {
  private final EventBuffer buffer;
  private final Duration closeTimeout;
  private final Thread sender;

  /** Starts at once, whether or not the broker is there. The factory stays the caller's. */
  public Emitter(ConnectionFactory factory) {
    this(factory, EmitterSettings.DEFAULT);
  }

  public Emitter(ConnectionFactory factory, EmitterSettings settings) {
    this(new JmsLink(factory, settings.queue()), settings);
  }

  Emitter(QueueLink link, EmitterSettings settings) {
    buffer = new EventBuffer(settings.bufferBytes());
    closeTimeout = settings.closeTimeout();
    sender = new Thread(new Sender(buffer, link), "procession-emitter");
    sender.setDaemon(true);
    sender.start();
  }

  /**
   * Takes an event. One with no time gets the present, so that waiting does not move it.
   *
   * @return false if it was dropped, because the buffer is full or the emitter closed
   * @throws IllegalArgumentException if it is over a limit of the server's, or its data is not JSON
   */
  @Override
  public boolean emit(Event event) {
    Event timed = event.time() == null ? event.copy().time(Instant.now()).build() : event;
    return buffer.offer(EventJson.write(timed));
  }

  /**
   * Waits until the broker has stored every event that was taken before this call.
   *
   * @return false if it has not, by the timeout or an interrupt; sending goes on
   */
  public boolean flush(Duration timeout) {
    try {
      return buffer.awaitSent(timeout);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  public Counts counts() {
    return buffer.counts();
  }

  /** Takes no more events, sends what waits until the close timeout, and drops the rest. */
  @Override
  public void close() {
    buffer.close();
    long began = System.nanoTime();
    if (flush(closeTimeout)) {
      awaitDisconnection(closeTimeout.minusNanos(System.nanoTime() - began));
    }
    buffer.abandon();
    sender.interrupt();
  }

  private void awaitDisconnection(Duration timeout) {
    try {
      TimeUnit.MILLISECONDS.timedJoin(sender, TimeUnit.MILLISECONDS.convert(timeout));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
