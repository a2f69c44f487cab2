/** Sends an application's events to a broker in the background. May use api, JMS and Jackson. */
@NullMarked
package dev.procession.emitter;

import org.jspecify.annotations.NullMarked;
