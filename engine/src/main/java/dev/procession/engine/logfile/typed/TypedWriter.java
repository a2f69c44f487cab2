package dev.procession.engine.logfile.typed;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file. Closing it without {@link #finish} writes nothing. For one thread. */
public interface TypedWriter extends Closeable {
  /** Begins a file. */
  interface Opener {
    TypedWriter open(List<TypedColumn> columns, OutputStream out) throws IOException;
  }

  /**
   * Takes a cell for each column, where null is absent. A cell's {@code toString} spells it as JSON
   * or RFC 3339 would, without quotes.
   */
  void row(List<? extends @Nullable Object> cells) throws IOException;

  void finish() throws IOException;
}
