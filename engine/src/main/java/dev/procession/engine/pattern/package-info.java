/**
 * Runs event expressions. It knows no language and reads no clock: times are microseconds since
 * 1970, given by its host. Throughout, {@code <E>} is the host's environment of one listener. Uses
 * only engine.state.
 */
@NullMarked
package dev.procession.engine.pattern;

import org.jspecify.annotations.NullMarked;
