package dev.procession.engine.logfile.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.typed.TypedColumn;
import dev.procession.engine.logfile.typed.TypedColumn.CellType;
import dev.procession.engine.logfile.typed.TypedRows;
import dev.procession.engine.logfile.typed.TypedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the table of {@link CsvLogWriter} with typed columns. A value that its column would give
 * back in another spelling, as 5 among prices becomes 5.00, is in {@link ColumnRole#DATA} too.
 */
final class ParquetLogWriter implements LogWriter {
  private final Map<String, FieldType> fields = new LinkedHashMap<>();

  /** Spark and DuckDB do not tell names apart by their letter case. */
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  private final TypedWriter table;

  /** Goes through all events to find their fields and those fields' types. */
  ParquetLogWriter(EventSource source, OutputStream out, TypedWriter.Opener parquet)
      throws IOException {
    for (ColumnRole role : ColumnRole.values()) {
      taken.add(role.key());
    }
    source.forEachInstance(
        (instance, events) -> events.forEach(event -> FlatEvent.of(event, this::see)));
    List<TypedColumn> columns = new ArrayList<>();
    columns.add(column(ColumnRole.INSTANCE));
    FieldNames.BEFORE.forEach(role -> columns.add(column(role)));
    fields.forEach((name, field) -> columns.add(new TypedColumn(name, field.type())));
    FieldNames.AFTER.forEach(role -> columns.add(column(role)));
    columns.add(column(ColumnRole.NANOS));
    table = parquet.open(columns, out);
  }

  @Override
  public void write(String instance, List<Event> events) throws IOException {
    for (Event event : events) {
      Map<String, String> cells = new HashMap<>();
      Map<ColumnRole, String> roles =
          FlatEvent.of(event, (name, value) -> place(name, value, cells)).cells();
      Instant time = requireNonNull(event.time());
      Instant cut = time.truncatedTo(ChronoUnit.MICROS);
      roles.put(ColumnRole.TIME, cut.toString());
      List<@Nullable Object> row = new ArrayList<>();
      row.add(instance);
      FieldNames.BEFORE.forEach(role -> row.add(roles.get(role)));
      fields.keySet().forEach(name -> row.add(cells.get(name)));
      FieldNames.AFTER.forEach(role -> row.add(roles.get(role)));
      row.add(cut.equals(time) ? null : ChronoUnit.NANOS.between(cut, time));
      table.row(row);
    }
  }

  @Override
  public void finish() throws IOException {
    table.finish();
  }

  @Override
  public void close() throws IOException {
    table.close();
  }

  private boolean see(String name, JsonNode value) {
    if (!fields.containsKey(name)
        && fields.size() < FieldNames.MOST_COLUMNS
        && FieldNames.suitsHeader(name)
        && UTF_8.newEncoder().canEncode(name)
        && !TypedRows.INDEX.matcher(name).matches()
        && taken.add(name)) {
      fields.put(name, new FieldType());
    }
    FieldType field = fields.get(name);
    if (field != null) {
      field.see(value);
    }
    return true;
  }

  /** Puts a value into its cell, and tells whether that cell says all about it. */
  private boolean place(String name, JsonNode value, Map<String, String> cells) {
    FieldType field = fields.get(name);
    String cell = field == null ? null : field.cell(value);
    if (field == null || cell == null) {
      return false;
    }
    cells.put(name, cell);
    return field.keeps(value, cell);
  }

  private static TypedColumn column(ColumnRole role) {
    return new TypedColumn(
        role.key(),
        switch (role) {
          case TIME -> CellType.TIME;
          case SEQUENCE, NANOS -> CellType.INTEGER;
          case ENDS -> CellType.BOOLEAN;
          default -> CellType.TEXT;
        });
  }
}
