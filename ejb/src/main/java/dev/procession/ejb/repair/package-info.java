/**
 * Repairs of parked instances and rejected messages, and their lists. Uses the intake, the chains
 * and the log.
 */
@NullMarked
package dev.procession.ejb.repair;

import org.jspecify.annotations.NullMarked;
