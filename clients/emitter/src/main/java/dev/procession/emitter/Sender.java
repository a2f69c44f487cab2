package dev.procession.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import java.util.List;

/** Empties the buffer into the link until it is closed. A batch is whatever has arrived. */
final class Sender implements Runnable {
  private static final System.Logger LOG = System.getLogger(Emitter.class.getName());
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  private final EventBuffer buffer;
  private final QueueLink link;

  /** Zero while the broker answers. */
  private long pauseMillis;

  Sender(EventBuffer buffer, QueueLink link) {
    this.buffer = buffer;
    this.link = link;
  }

  @Override
  public void run() {
    try {
      for (var batch = buffer.awaitBatch(); !batch.isEmpty(); batch = buffer.awaitBatch()) {
        send(batch);
        Thread.sleep(pauseMillis);
      }
    } catch (InterruptedException e) {
      LOG.log(Level.DEBUG, "The emitter was closed before the broker answered");
    } finally {
      disconnect();
    }
  }

  private void send(List<byte[]> batch) {
    try {
      link.send(
          batch.stream().map(event -> new String(event, UTF_8)).collect(joining(",", "[", "]")));
    } catch (JMSException | RuntimeException e) {
      Level level = pauseMillis == 0 ? Level.WARNING : Level.DEBUG;
      LOG.log(level, "Events for Procession wait in memory until the broker takes them", e);
      pauseMillis = Math.min(Math.max(2 * pauseMillis, FIRST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
      disconnect();
      return;
    }
    buffer.confirm(batch.size());
    if (pauseMillis > 0) {
      pauseMillis = 0;
      LOG.log(Level.INFO, "The broker takes events for Procession again: {0}", buffer.counts());
    }
  }

  private void disconnect() {
    try {
      link.disconnect();
    } catch (JMSException | RuntimeException e) {
      LOG.log(Level.DEBUG, "The connection to the broker did not close cleanly", e);
    }
  }
}
