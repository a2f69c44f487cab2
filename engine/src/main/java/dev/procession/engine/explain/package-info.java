/**
 * Judges what sets some instances apart from the others, from counts that the caller makes. Uses
 * the field, kpi, map, model and wording packages.
 */
@NullMarked
package dev.procession.engine.explain;

import org.jspecify.annotations.NullMarked;
