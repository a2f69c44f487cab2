package dev.procession.engine.logfile.typed;

import dev.procession.engine.logfile.row.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;

/**
 * The rows of a Parquet file, which can be read again. A null is an empty cell. Times are text in
 * ISO 8601: with a T and a Z where they have a zone, and otherwise with a space. For one thread.
 */
public interface TypedRows extends Closeable {
  /** The columns in which pandas keeps its numbers of rows. They are left out. */
  Pattern INDEX = Pattern.compile("__index_level_\\d+__");

  /** Opens a file, or says in a {@code LogFileException} why it cannot be read. */
  interface Opener {
    TypedRows open(Path file) throws IOException;
  }

  List<String> names();

  /** Gives up to so many rows from the beginning, each with its number from 1. */
  void forEachRow(long most, ObjLongConsumer<Cells> action) throws IOException;

  /** How far the latest reading has come, from 0 to 1. */
  double progress();
}
