package dev.procession.parquet;

import dev.procession.api.Event;
import dev.procession.engine.logfile.ImportReport;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What reading a file gave. */
record ReadLog(List<Event> events, ImportReport report) {
  /** Flags come as names and values in turn. */
  static ReadLog of(Path file, String... flags) throws IOException {
    Map<String, List<String>> named = new HashMap<>();
    for (int i = 0; i < flags.length; i += 2) {
      named.put(flags[i], List.of(flags[i + 1]));
    }
    List<Event> events = new ArrayList<>();
    ImportOptions options = ImportOptions.of("orders", ImportOptions.UTC, named);
    try (LogFile log = LogFile.open(file, options, ParquetRows::new)) {
      return new ReadLog(events, log.read(events::addAll, row -> {}));
    }
  }

  /** Each event as its instance, type, time and data, with single quotes for double ones. */
  List<String> lines() {
    return events.stream()
        .map(it -> "%s %s %s %s".formatted(it.subject(), it.type(), it.time(), it.data()))
        .map(line -> line.replace('"', '\''))
        .toList();
  }
}
