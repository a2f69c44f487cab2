/**
 * The work queue, forecasts of given events, and the backtest. Uses the filter, http and page
 * packages.
 */
@NullMarked
package dev.procession.web.forecast;

import org.jspecify.annotations.NullMarked;
