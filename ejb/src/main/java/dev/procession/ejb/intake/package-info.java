/**
 * The one door through which events enter, from chains and from imports. Uses the log and the
 * scheduler.
 */
@NullMarked
package dev.procession.ejb.intake;

import org.jspecify.annotations.NullMarked;
