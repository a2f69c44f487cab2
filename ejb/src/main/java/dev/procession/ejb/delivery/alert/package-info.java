/**
 * Alerts from triggers and KPIs, and the subscriptions that send them by mail and webhook. Uses the
 * outbox and the analysis.
 */
@NullMarked
package dev.procession.ejb.delivery.alert;

import org.jspecify.annotations.NullMarked;
