/**
 * Answers questions about a process: instances, timelines, KPIs and the map. Uses the catalog and
 * the log.
 */
@NullMarked
package dev.procession.ejb.analysis;

import org.jspecify.annotations.NullMarked;
