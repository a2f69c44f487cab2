/** The connector for Camunda 7. It only translates. May use emitter and the engine. */
@NullMarked
package dev.procession.camunda;

import org.jspecify.annotations.NullMarked;
