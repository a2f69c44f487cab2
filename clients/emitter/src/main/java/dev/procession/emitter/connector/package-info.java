/** Makes events of what a BPMN engine did, whichever engine it is. May use emitter and api. */
@NullMarked
package dev.procession.emitter.connector;

import org.jspecify.annotations.NullMarked;
