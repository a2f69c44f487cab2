/**
 * This node's copy of the facts in an embedded DuckDB, and the change list that keeps it current.
 * The copy is disposable: PostgreSQL holds the truth. Uses catalog, log, node and store.
 */
@NullMarked
package dev.procession.ejb.analysis.fact;

import org.jspecify.annotations.NullMarked;
