/**
 * Connectivity plug-ins. A chain is the host, any number of codecs and one transport, and carries
 * batches of messages both ways. Uses only the JDK.
 */
@NullMarked
package dev.procession.api.chain;

import org.jspecify.annotations.NullMarked;
