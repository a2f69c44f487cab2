/**
 * The page Explore: any measure by up to two dimensions against the period before, or a histogram.
 * Uses the filter and kpi packages.
 */
@NullMarked
package dev.procession.web.explore;

import org.jspecify.annotations.NullMarked;
