/**
 * Checks an instance's steps against a diagram: step by step for {@code conforms}, and by alignment
 * for its deviations and its way through the diagram. Uses only the bpmn, event, map and state
 * packages.
 */
@NullMarked
package dev.procession.engine.conformance;

import org.jspecify.annotations.NullMarked;
