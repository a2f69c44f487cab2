/**
 * A model's logic: events, metrics, counters, stopwatches, triggers, monitors and KPIs, compiled
 * from YAML into rules over an instance's slots. Does no I/O and reads no clock.
 */
@NullMarked
package dev.procession.engine.model.rule;

import org.jspecify.annotations.NullMarked;
