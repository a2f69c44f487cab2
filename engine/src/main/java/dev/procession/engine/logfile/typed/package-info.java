/**
 * Tables whose columns have types, as Parquet's do. The module {@code parquet} reads and writes the
 * files, since that takes SQL. Uses row.
 */
@NullMarked
package dev.procession.engine.logfile.typed;

import org.jspecify.annotations.NullMarked;
