/**
 * Processes, their model versions and the generations computed with them. Uses the store, and reads
 * the log to tell what a deployment would remove.
 */
@NullMarked
package dev.procession.ejb.model;

import org.jspecify.annotations.NullMarked;
