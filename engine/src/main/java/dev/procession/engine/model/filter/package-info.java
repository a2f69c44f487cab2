/**
 * Conditions such as {@code region!=North}, which lists and KPIs share. Uses the field, kpi and
 * wording packages.
 */
@NullMarked
package dev.procession.engine.model.filter;

import org.jspecify.annotations.NullMarked;
