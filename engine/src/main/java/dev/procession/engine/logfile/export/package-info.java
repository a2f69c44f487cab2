/** Writes events as CSV, Parquet, XES or CloudEvents, in a way that importing reads back. */
@NullMarked
package dev.procession.engine.logfile.export;

import org.jspecify.annotations.NullMarked;
