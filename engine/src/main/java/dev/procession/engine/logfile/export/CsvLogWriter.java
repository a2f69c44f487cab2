package dev.procession.engine.logfile.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.engine.logfile.row.ColumnRole;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a table with a row for each event, under the names that process-mining tools know. */
final class CsvLogWriter implements LogWriter {
  private final TableWriter table;
  private final Set<String> columns = new LinkedHashSet<>();

  /** Goes through all events to find their fields, and writes the header. */
  CsvLogWriter(EventSource source, Writer out) {
    table = new TableWriter(out);
    source.forEachInstance(
        (instance, events) -> events.forEach(event -> FlatEvent.of(event, this::claimColumn)));
    table.row(
        Stream.of(
                Stream.of(ColumnRole.INSTANCE.key()),
                FieldNames.BEFORE.stream().map(ColumnRole::key),
                columns.stream(),
                FieldNames.AFTER.stream().map(ColumnRole::key))
            .flatMap(names -> names)
            .toList());
  }

  @Override
  public void write(String instance, List<Event> events) {
    for (Event event : events) {
      FlatEvent flat = FlatEvent.of(event, (name, value) -> columns.contains(name) && fits(value));
      List<@Nullable Object> row = new ArrayList<>();
      row.add(instance);
      FieldNames.BEFORE.forEach(role -> row.add(flat.cells().get(role)));
      columns.forEach(name -> row.add(flat.fields().get(name)));
      FieldNames.AFTER.forEach(role -> row.add(flat.cells().get(role)));
      table.row(row);
    }
  }

  @Override
  public void finish() throws IOException {
    table.flush();
  }

  private boolean claimColumn(String name, JsonNode value) {
    if (!columns.contains(name)
        && columns.size() < FieldNames.MOST_COLUMNS
        && FieldNames.suitsHeader(name)) {
      columns.add(name);
    }
    return columns.contains(name);
  }

  /** Many programs stop reading at a zero character. */
  private static boolean fits(JsonNode value) {
    return !value.isTextual() || !value.textValue().contains("\0");
  }
}
