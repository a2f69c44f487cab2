package dev.procession.engine.logfile.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.row.ColumnRole;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a table with a row for each event, under the names that process-mining tools know. */
final class CsvLogWriter implements LogWriter {
  private static final int MOST_FIELD_COLUMNS = 500;
  private static final List<ColumnRole> BEFORE_FIELDS =
      List.of(
          ColumnRole.TYPE,
          ColumnRole.TIME,
          ColumnRole.LIFECYCLE,
          ColumnRole.RESOURCE,
          ColumnRole.STEP);
  private static final List<ColumnRole> AFTER_FIELDS =
      List.of(
          ColumnRole.EXACT_TYPE,
          ColumnRole.SEQUENCE,
          ColumnRole.ENDS,
          ColumnRole.SOURCE,
          ColumnRole.ID,
          ColumnRole.DATA);

  /** Importing would take a column of such a name for one of the case. */
  private static final Pattern OF_CASE = Pattern.compile("(?i)case:|\\(case\\) |case concept:");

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
                BEFORE_FIELDS.stream().map(ColumnRole::key),
                columns.stream(),
                AFTER_FIELDS.stream().map(ColumnRole::key))
            .flatMap(names -> names)
            .toList());
  }

  @Override
  public void write(String instance, List<Event> events) {
    for (Event event : events) {
      FlatEvent flat = FlatEvent.of(event, (name, value) -> columns.contains(name) && fits(value));
      List<@Nullable Object> row = new ArrayList<>();
      row.add(instance);
      BEFORE_FIELDS.forEach(role -> row.add(flat.cells().get(role)));
      columns.forEach(name -> row.add(flat.fields().get(name)));
      AFTER_FIELDS.forEach(role -> row.add(flat.cells().get(role)));
      table.row(row);
    }
  }

  @Override
  public void finish() throws IOException {
    table.flush();
  }

  private boolean claimColumn(String name, JsonNode value) {
    if (!columns.contains(name) && columns.size() < MOST_FIELD_COLUMNS && suitsHeader(name)) {
      columns.add(name);
    }
    return columns.contains(name);
  }

  private static boolean suitsHeader(String name) {
    return !name.isEmpty()
        && name.length() <= Limits.NAME_BYTES
        && !name.contains("\0")
        && !OF_CASE.matcher(name).lookingAt();
  }

  /** Many programs stop reading at a zero character. */
  private static boolean fits(JsonNode value) {
    return !value.isTextual() || !value.textValue().contains("\0");
  }
}
