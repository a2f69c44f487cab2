/** Calls custom listeners from the outbox. Uses the outputs, and the plug-ins' classes. */
@NullMarked
package dev.procession.ejb.listener;

import org.jspecify.annotations.NullMarked;
