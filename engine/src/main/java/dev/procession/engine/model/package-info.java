/**
 * The monitor model: read from YAML, and applied to one instance's events as a pure function. Its
 * sub-packages do the work, with the language, monitor, field, kpi and map packages.
 */
@NullMarked
package dev.procession.engine.model;

import org.jspecify.annotations.NullMarked;
