/**
 * What operators ask and do: status, metrics, verifying a process, and injecting monitors. May use
 * every other subject.
 */
@NullMarked
package dev.procession.ejb.operations;

import org.jspecify.annotations.NullMarked;
