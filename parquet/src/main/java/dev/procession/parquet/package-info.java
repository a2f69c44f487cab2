/** Reads and writes Parquet files with DuckDB. Uses the engine's logfile.typed and logfile.row. */
@NullMarked
package dev.procession.parquet;

import org.jspecify.annotations.NullMarked;
