/**
 * What is known of one instance, in the shape in which filters and breakdowns ask for it. Uses
 * instance, model, event, field and map, and does no I/O.
 */
@NullMarked
package dev.procession.engine.fact;

import org.jspecify.annotations.NullMarked;
