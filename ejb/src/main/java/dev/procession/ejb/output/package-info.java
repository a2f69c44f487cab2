/**
 * What triggers and monitors put out for chains and custom listeners, written to the outbox in the
 * transaction that causes it. Uses the store and the outbox.
 */
@NullMarked
package dev.procession.ejb.output;

import org.jspecify.annotations.NullMarked;
