/**
 * Repairs of parked instances and rejected messages, and their lists. Uses the intake and the work.
 */
@NullMarked
package dev.procession.ejb.operations.repair;

import org.jspecify.annotations.NullMarked;
