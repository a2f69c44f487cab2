/**
 * Turns EPL text into a tree whose nodes know their places. Uses no other package of the engine.
 */
@NullMarked
package dev.procession.engine.language.syntax;

import org.jspecify.annotations.NullMarked;
