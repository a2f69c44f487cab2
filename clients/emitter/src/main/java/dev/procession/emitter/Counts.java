package dev.procession.emitter;

/**
 * What has become of the events that an {@link Emitter} was given.
 *
 * @param sent stored by the broker
 * @param waiting held in memory
 * @param dropped given up, because the buffer was full or the emitter closed
 */
public record Counts(long sent, long waiting, long dropped) {}
