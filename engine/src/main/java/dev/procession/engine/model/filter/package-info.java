/**
 * Conditions such as {@code region!=North}, which lists and KPIs share. Uses the model's columns,
 * the field package and the wording.
 */
@NullMarked
package dev.procession.engine.model.filter;

import org.jspecify.annotations.NullMarked;
