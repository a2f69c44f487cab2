/**
 * Filters, and the conditions such as {@code region!=North} that they share with KPIs. Uses the
 * field, kpi, map and wording packages.
 */
@NullMarked
package dev.procession.engine.model.filter;

import org.jspecify.annotations.NullMarked;
