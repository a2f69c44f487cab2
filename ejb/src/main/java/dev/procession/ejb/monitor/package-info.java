/**
 * The contexts in which monitors run: their queues, snapshots and journals, and the channels
 * between them. Uses the catalog and the delivery.
 */
@NullMarked
package dev.procession.ejb.monitor;

import org.jspecify.annotations.NullMarked;
