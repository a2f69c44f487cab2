package dev.procession.engine.logfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.logfile.typed.TypedWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** The formats in which events are exported. */
public enum LogFormat {
  CSV("csv", "text/csv"),
  PARQUET("parquet", "application/vnd.apache.parquet"),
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

  /** Whether its files are text in UTF-8. */
  public boolean isText() {
    return this != PARQUET;
  }

  /** Writes all events, and holds no more of them than one instance has. */
  public void write(
      String process, EventSource source, OutputStream out, TypedWriter.Opener parquet)
      throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    try (LogWriter writer =
        switch (this) {
          case CSV -> new CsvLogWriter(source, text);
          case PARQUET -> new ParquetLogWriter(source, out, parquet);
          case XES -> new XesLogWriter(process, text);
          case CLOUDEVENTS -> (instance, events) -> writeLines(events, text);
        }) {
      source.forEachInstance((instance, events) -> Uncheck.accept(writer::write, instance, events));
      writer.finish();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    text.flush();
  }

  private static void writeLines(List<Event> events, Writer out) throws IOException {
    for (Event event : events) {
      out.append(CloudEvents.write(FlatEvent.withoutNan(event))).append('\n');
    }
  }
}
