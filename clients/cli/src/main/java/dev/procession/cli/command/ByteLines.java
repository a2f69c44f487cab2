package dev.procession.cli.command;

import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream's lines, as bytes, so that a line which is not UTF-8 spoils no other. A line over the
 * limit is cut to one byte more than the limit.
 */
final class ByteLines {
  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  ByteLines(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /**
   * The next line without its line feed, or null after the last.
   *
   * @param beforeWaiting runs when the stream has nothing more for now
   */
  byte @Nullable [] next(Runnable beforeWaiting) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(512);
    while (start < end || fill(beforeWaiting)) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      line.write(buffer, start, Math.min(stop - start, limit + 1 - line.size()));
      start = stop + 1;
      if (stop < end) {
        return line.toByteArray();
      }
    }
    return line.size() == 0 ? null : line.toByteArray();
  }

  /** The CloudEvents in a line, which may be blank. */
  static List<Event> eventsIn(String line) {
    return line.replace('\uFEFF', ' ').isBlank() ? List.of() : CloudEvents.readAll(line);
  }

  private boolean fill(Runnable beforeWaiting) throws IOException {
    if (in.available() == 0) {
      beforeWaiting.run();
    }
    start = 0;
    end = in.read(buffer);
    return end > 0;
  }
}
