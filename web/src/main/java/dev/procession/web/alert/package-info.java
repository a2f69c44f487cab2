/** Alerts, subscriptions and the mail server, in the API and on pages. */
@NullMarked
package dev.procession.web.alert;

import org.jspecify.annotations.NullMarked;
