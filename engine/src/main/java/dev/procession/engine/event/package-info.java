/**
 * Events as CloudEvents JSON and as rows of the log, and the limits on them. Uses the state package
 * and Jackson.
 */
@NullMarked
package dev.procession.engine.event;

import org.jspecify.annotations.NullMarked;
