package dev.procession.engine.logfile.export;

import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** The formats in which events are exported. */
public enum LogFormat {
  CSV("csv", "text/csv"),
  XES("xes", "application/xml"),
  CLOUDEVENTS("jsonl", "application/x-ndjson");

  private final String extension;
  private final String mediaType;

  LogFormat(String extension, String mediaType) {
    this.extension = extension;
    this.mediaType = mediaType;
  }

  public String extension() {
    return extension;
  }

  public String mediaType() {
    return mediaType;
  }

  /** Writes all events, and holds no more of them than one instance has. */
  public void write(String process, EventSource source, Writer out) throws IOException {
    LogWriter writer =
        switch (this) {
          case CSV -> new CsvLogWriter(source, out);
          case XES -> new XesLogWriter(process, out);
          case CLOUDEVENTS -> (instance, events) -> writeLines(events, out);
        };
    try {
      source.forEachInstance((instance, events) -> Uncheck.accept(writer::write, instance, events));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    writer.finish();
  }

  private static void writeLines(List<Event> events, Writer out) throws IOException {
    for (Event event : events) {
      out.append(CloudEvents.write(FlatEvent.withoutNan(event))).append('\n');
    }
  }
}
