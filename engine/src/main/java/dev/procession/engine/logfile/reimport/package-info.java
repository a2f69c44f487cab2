/**
 * Finds out whether a file's rows were imported before in another zone. Uses row, event and
 * wording.
 */
@NullMarked
package dev.procession.engine.logfile.reimport;

import org.jspecify.annotations.NullMarked;
