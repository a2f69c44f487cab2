/** The mail server's settings, and handing a mail to it. Uses the outbox. */
@NullMarked
package dev.procession.ejb.delivery.mail;

import org.jspecify.annotations.NullMarked;
