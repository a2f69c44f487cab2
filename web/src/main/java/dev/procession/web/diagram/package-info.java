/** A process's figures on its BPMN diagram, and its conformance, as pages and routes. */
@NullMarked
package dev.procession.web.diagram;

import org.jspecify.annotations.NullMarked;
