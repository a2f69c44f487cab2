/**
 * Connectivity chains: their file, their life cycle, and what their messages mean to the host. Uses
 * the plug-in API and the events, and leaves storing to a {@link dev.procession.engine.chain.Host}.
 */
@NullMarked
package dev.procession.engine.chain;

import org.jspecify.annotations.NullMarked;
