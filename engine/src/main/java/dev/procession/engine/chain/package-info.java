/**
 * Connectivity chains: their file, their life cycle, and what their messages mean to the host. Uses
 * its subpackages, the plug-in API, events, YAML, the spellings of times and the values of EPL. It
 * leaves storing to a {@link dev.procession.engine.chain.ChainHost}.
 */
@NullMarked
package dev.procession.engine.chain;

import org.jspecify.annotations.NullMarked;
