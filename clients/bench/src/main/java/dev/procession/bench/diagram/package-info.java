/**
 * What a diagram costs: aligning a log's variants, checking a stream, and a diagram that is too
 * wide.
 */
@NullMarked
package dev.procession.bench.diagram;

import org.jspecify.annotations.NullMarked;
