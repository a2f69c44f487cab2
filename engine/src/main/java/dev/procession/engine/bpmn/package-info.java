/**
 * Reads BPMN 2.0 files: their processes, and how their authors drew them. It gives the elements no
 * meaning, which is the job of the conformance package.
 */
@NullMarked
package dev.procession.engine.bpmn;

import org.jspecify.annotations.NullMarked;
