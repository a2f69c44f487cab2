/**
 * This server among the others: its heartbeat, the lead, its clock and its loops. Uses the store.
 */
@NullMarked
package dev.procession.ejb.node;

import org.jspecify.annotations.NullMarked;
