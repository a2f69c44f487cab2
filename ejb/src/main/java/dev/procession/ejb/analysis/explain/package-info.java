/**
 * Counts, from the facts, what may set a selection apart from the other instances. Uses analysis
 * and its packages, and leaves the judging to the engine.
 */
@NullMarked
package dev.procession.ejb.analysis.explain;

import org.jspecify.annotations.NullMarked;
