/**
 * The chains that run on this node, and the one way by which their events enter the log. Hands what
 * it has stored to the work.
 */
@NullMarked
package dev.procession.ejb.intake;

import org.jspecify.annotations.NullMarked;
