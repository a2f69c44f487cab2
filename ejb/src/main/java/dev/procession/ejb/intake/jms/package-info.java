/** The JMS transport, which also reads the queue of events. Uses the plug-in API and the node. */
@NullMarked
package dev.procession.ejb.intake.jms;

import org.jspecify.annotations.NullMarked;
