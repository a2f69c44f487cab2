package dev.procession.emitter;

import java.time.Duration;

/**
 * How an {@link Emitter} behaves.
 *
 * @param queue the queue that the server reads
 * @param bufferBytes how much JSON may wait for the broker
 * @param closeTimeout how long closing waits for the broker
 */
public record EmitterSettings(String queue, long bufferBytes, Duration closeTimeout) {
  public static final EmitterSettings DEFAULT =
      new EmitterSettings("procession.events", 32 << 20, Duration.ofSeconds(10));

  public EmitterSettings {
    if (queue.isBlank()) {
      throw new IllegalArgumentException("Expected the name of a queue, but found none");
    }
    if (bufferBytes < 1) {
      throw new IllegalArgumentException(
          "Expected a buffer of at least 1 byte, but found " + bufferBytes);
    }
    if (closeTimeout.isNegative()) {
      throw new IllegalArgumentException(
          "Expected a timeout of zero or more, but found " + closeTimeout);
    }
  }

  public EmitterSettings withQueue(String name) {
    return new EmitterSettings(name, bufferBytes, closeTimeout);
  }

  public EmitterSettings withBufferBytes(long bytes) {
    return new EmitterSettings(queue, bytes, closeTimeout);
  }

  public EmitterSettings withCloseTimeout(Duration timeout) {
    return new EmitterSettings(queue, bufferBytes, timeout);
  }
}
