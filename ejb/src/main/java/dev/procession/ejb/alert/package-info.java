/**
 * Alerts: recording the firings of triggers, watching KPIs, listing both, and telling subscribers.
 * Uses the store, the models, the KPIs and the outbox.
 */
@NullMarked
package dev.procession.ejb.alert;

import org.jspecify.annotations.NullMarked;
