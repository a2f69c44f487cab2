/**
 * Applies stored events: leases, the scheduler, the group commit, deadlines and new generations.
 * Uses every subject before it.
 */
@NullMarked
package dev.procession.ejb.work;

import org.jspecify.annotations.NullMarked;
