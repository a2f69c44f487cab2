/**
 * Puts filters, values and shares of KPIs into SQL over the facts. Uses the package fact, and runs
 * only queries that read.
 */
@NullMarked
package dev.procession.ejb.analysis.query;

import org.jspecify.annotations.NullMarked;
