/**
 * Removes data for good: expired and erased instances, retired generations and deleted processes.
 * Uses the projections and the repairs.
 */
@NullMarked
package dev.procession.ejb.operations.removal;

import org.jspecify.annotations.NullMarked;
