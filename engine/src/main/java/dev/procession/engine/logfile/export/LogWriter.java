package dev.procession.engine.logfile.export;

import dev.procession.api.Event;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes a log, one instance after another. For one thread. */
interface LogWriter extends Closeable {
  void write(String instance, List<Event> events) throws IOException;

  default void finish() throws IOException {}

  /** Frees what it holds, and leaves its output open. */
  @Override
  default void close() throws IOException {}
}
