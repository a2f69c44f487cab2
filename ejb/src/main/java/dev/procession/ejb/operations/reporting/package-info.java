/** Keeps an SQL view of each process's instances, for reporting tools. Uses catalog and store. */
@NullMarked
package dev.procession.ejb.operations.reporting;

import org.jspecify.annotations.NullMarked;
