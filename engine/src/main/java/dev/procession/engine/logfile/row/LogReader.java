package dev.procession.engine.logfile.row;

import java.io.IOException;

/** A log whose layout is settled. For one thread. */
public interface LogReader {
  /** How the log is read. Its notes may grow during {@link #read}. */
  LogLayout layout();

  /** Reads all rows. A fault that spoils the rest of the file is a {@link LogFileException}. */
  void read(RowSink sink) throws IOException;
}
