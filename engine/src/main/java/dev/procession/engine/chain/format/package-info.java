/**
 * The codecs that make events of what BPM engines emit, in the shape that the connectors send. Uses
 * the plug-in API, the plain codecs, the limits on events and the spellings of times.
 */
@NullMarked
package dev.procession.engine.chain.format;

import org.jspecify.annotations.NullMarked;
