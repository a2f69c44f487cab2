/**
 * The types of a model's values, and reading typed fields from an event's JSON data. Uses only the
 * state package.
 */
@NullMarked
package dev.procession.engine.field;

import org.jspecify.annotations.NullMarked;
