/**
 * The event stream moderator. It is generic in key and item, and uses no other package of the
 * engine.
 */
@NullMarked
package dev.procession.engine.moderator;

import org.jspecify.annotations.NullMarked;
