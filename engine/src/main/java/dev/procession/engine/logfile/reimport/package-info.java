/**
 * Finds out whether a file's rows were imported before in another zone. Uses the row package and
 * events.
 */
@NullMarked
package dev.procession.engine.logfile.reimport;

import org.jspecify.annotations.NullMarked;
