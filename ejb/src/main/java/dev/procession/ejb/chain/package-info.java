/**
 * The engine's chains in the container: their host, the chains that monitors ask for, and what they
 * send from the outbox. Uses the intake, the outputs and the JMS transport.
 */
@NullMarked
package dev.procession.ejb.chain;

import org.jspecify.annotations.NullMarked;
