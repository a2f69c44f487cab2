package dev.procession.engine.logfile;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogBytes;
import dev.procession.engine.logfile.row.LogLayout;
import dev.procession.engine.logfile.row.LogReader;
import dev.procession.engine.logfile.row.RowSink;
import dev.procession.engine.logfile.time.PlaceholderDates;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** A log of CloudEvents. They keep their identities and times, and move to the named process. */
final class EventLines implements LogReader {
  private static final int MOST_SUSPECTS = 10;

  private final LogBytes bytes;
  private final ImportOptions options;
  private final boolean oneALine;
  private final PlaceholderDates dates = new PlaceholderDates();
  private final Multiset<ZonedDateTime> suspects = LinkedHashMultiset.create();

  /**
   * Makes a reader.
   *
   * @param oneALine whether each has a line of its own, so that broken JSON spoils only that line
   */
  EventLines(LogBytes bytes, ImportOptions options, boolean oneALine) {
    this.bytes = bytes;
    this.options = options;
    this.oneALine = oneALine;
  }

  @Override
  public LogLayout layout() {
    List<String> notes =
        suspects.elementSet().stream()
            .filter(dates::includes)
            .map(
                time ->
                    "Events that keep the time %s, though it looks like a placeholder: %,d."
                        .formatted(time.toInstant(), suspects.count(time)))
            .toList();
    return LogLayout.of("CloudEvents", Map.of(), notes);
  }

  @Override
  public void read(RowSink sink) throws IOException {
    long line = 1;
    try (Reader text = bytes.text(options.charset())) {
      if (!oneALine) {
        EventDocument.forEachEvent(text, (json, start) -> readEvent(json, start, sink));
        return;
      }
      // Not readLine, which would hold a line of any length.
      StringBuilder json = new StringBuilder();
      char[] chunk = new char[8192];
      char previous = 0;
      for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
        for (int i = 0; i < length; i++) {
          if (chunk[i] == '\r' || (chunk[i] == '\n' && previous != '\r')) {
            readEvent(json.toString(), line++, sink);
            json.setLength(0);
          } else if (chunk[i] != '\n' && json.length() <= Limits.EVENT_BYTES + 1) {
            json.append(chunk[i]);
          }
          previous = chunk[i];
        }
      }
      readEvent(json.toString(), line, sink);
    } catch (CharacterCodingException e) {
      throw bytes.notText(e, options);
    }
  }

  private void readEvent(String json, long line, RowSink sink) {
    if (!json.isBlank()) {
      sink.row(line, () -> List.of(event(json)));
    }
  }

  private void see(ZonedDateTime time) {
    dates.see(time);
    if (PlaceholderDates.isSuspect(time)
        && (suspects.elementSet().size() < MOST_SUSPECTS || suspects.contains(time))) {
      suspects.add(time);
    }
  }

  private Event event(String json) {
    if (json.length() > Limits.EVENT_BYTES + 1) {
      throw new InvalidEventException("The event is over the limit of 1 MiB for an event");
    }
    Event event = CloudEvents.read(json);
    if (event.channel() != null) {
      throw new InvalidEventException("Expected an instance's event, but found one for a channel");
    }
    String key = CloudEvents.instanceOf(event);
    if (key == null) {
      throw new InvalidEventException("Expected an instance ID in 'subject', but found none");
    }
    Limits.checkName("instance ID", key);
    Instant time = event.time();
    if (time != null) {
      see(time.atZone(ImportOptions.UTC));
    }
    return event.copy().process(options.process()).subject(key).build();
  }
}
