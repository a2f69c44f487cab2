/**
 * Saved views, and the schedules that send them by mail. The pages compute and word them. Uses the
 * outbox and the mail server.
 */
@NullMarked
package dev.procession.ejb.delivery.view;

import org.jspecify.annotations.NullMarked;
