/** The connector for Flowable 7. It only translates. May use emitter and the engine. */
@NullMarked
package dev.procession.flowable;

import org.jspecify.annotations.NullMarked;
