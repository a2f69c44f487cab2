/**
 * KPI arithmetic: aggregates that allow removal, kept in cells of local time, reading a KPI from
 * them, and judging it by where it is heading. Uses only the field, state and map packages.
 */
@NullMarked
package dev.procession.engine.kpi;

import org.jspecify.annotations.NullMarked;
