/**
 * What makes an instance's result independent of arrival: ordering, duplicates, parking and
 * computing again. Uses model, event, kpi, map and tally, and reaches storage only through an
 * interface.
 */
@NullMarked
package dev.procession.engine.instance;

import org.jspecify.annotations.NullMarked;
