/** The JMS transport, which is also the way in of the queue of events. Uses the plug-in API. */
@NullMarked
package dev.procession.ejb.jms;

import org.jspecify.annotations.NullMarked;
