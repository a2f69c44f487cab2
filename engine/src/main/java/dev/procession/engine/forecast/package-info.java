/**
 * Learns from a process's history when its running instances will end, and whether they will miss
 * their deadlines. Uses fact, instance, model and trial. It does no I/O and reads no clock.
 */
@NullMarked
package dev.procession.engine.forecast;

import org.jspecify.annotations.NullMarked;
