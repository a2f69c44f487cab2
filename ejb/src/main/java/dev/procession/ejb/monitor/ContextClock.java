package dev.procession.ejb.monitor;

import java.time.Instant;

/**
 * What a round of contexts needs to know of all queues.
 *
 * @param watermark all that was sent to the server before this time is in a queue, or consumed
 * @param tick no queue holds an earlier input either, so timers up to this time may fire
 * @param flooded whether more inputs are on their way between contexts than the limit allows
 */
public record ContextClock(Instant watermark, Instant tick, boolean flooded) {
  public static final ContextClock STOPPED = new ContextClock(Instant.EPOCH, Instant.EPOCH, false);
}
