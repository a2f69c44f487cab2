package dev.procession.engine.instance;

import java.time.Instant;

/**
 * The two clocks that a round reads.
 *
 * @param watermark all that was sent before this time has been applied, so deadlines up to it may
 *     fire
 */
public record RoundClocks(Instant now, Instant watermark) {}
