/**
 * Takes things out for good: instances whose retention has ended, one instance on request, and
 * whole processes. Uses the log, the models, the group commit's store and the repairs.
 */
@NullMarked
package dev.procession.ejb.removal;

import org.jspecify.annotations.NullMarked;
