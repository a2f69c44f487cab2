package dev.procession.ejb.intake.jms;

/**
 * What a broker says of a queue.
 *
 * @param messages those that it holds, the unacknowledged too
 */
record QueueCounts(long messages, int consumers) {}
