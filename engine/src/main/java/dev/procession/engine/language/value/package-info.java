/**
 * The types and values of EPL, and their text form. Uses the syntax package for places and type
 * names, and engine.state to store values.
 */
@NullMarked
package dev.procession.engine.language.value;

import org.jspecify.annotations.NullMarked;
