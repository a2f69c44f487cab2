package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import dev.procession.api.Event;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.typed.TypedRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What reading a file gave. Flags come as names and values in turn. */
record Log(List<Event> events, ImportReport report) {
  /** The tests of Parquet are in its own module. */
  static final TypedRows.Opener NO_PARQUET = file -> fail("Taken for Parquet");

  static Log read(String text, String... flags) {
    return read(text.getBytes(UTF_8), flags);
  }

  static Log read(byte[] bytes, String... flags) {
    return read(bytes, options(flags));
  }

  static Log read(byte[] bytes, ImportOptions options) {
    List<Event> events = new ArrayList<>();
    try (LogFile file = LogFile.open(new ByteArrayInputStream(bytes), options, NO_PARQUET)) {
      return new Log(events, file.read(events::addAll, badRow -> {}));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ImportOptions options(String... flags) {
    Map<String, List<String>> named = new LinkedHashMap<>();
    for (int i = 0; i < flags.length; i += 2) {
      named.computeIfAbsent(flags[i], flag -> new ArrayList<>()).add(flags[i + 1]);
    }
    return ImportOptions.of("orders", ImportOptions.UTC, named);
  }

  /** Each event as its instance, activity, time and any lifecycle. */
  List<String> lines() {
    return each(
        event ->
            "%s %s %s%s"
                .formatted(
                    event.subject(),
                    event.activityOrType(),
                    event.time(),
                    event.lifecycle() == null ? "" : " " + event.lifecycle()));
  }

  /** Each event's data, with single quotes for double ones. */
  List<String> data() {
    return each(event -> String.valueOf(event.data()).replace('"', '\''));
  }

  List<String> badRows() {
    return report.firstBadRows().stream().map(row -> row.line() + ": " + row.reason()).toList();
  }

  List<String> each(Function<Event, @Nullable Object> part) {
    return events.stream().map(event -> String.valueOf(part.apply(event))).toList();
  }
}
