package dev.procession.engine.forecast;

import java.time.Instant;

/**
 * When an instance is expected to end.
 *
 * @param end the median
 * @param earliest the 10th percentile
 * @param latest the 90th percentile
 */
public record Forecast(Instant end, Instant earliest, Instant latest) {}
