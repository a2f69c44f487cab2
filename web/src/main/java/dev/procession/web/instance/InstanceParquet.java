package dev.procession.web.instance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.engine.field.Column;
import dev.procession.engine.logfile.typed.TypedColumn;
import dev.procession.engine.logfile.typed.TypedColumn.CellType;
import dev.procession.engine.logfile.typed.TypedWriter;
import dev.procession.parquet.ParquetWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Writes the table of instances as Parquet, with the types of the model's values. */
final class InstanceParquet {
  /** Of instance, status, started, ended, duration, span and events. */
  private static final List<CellType> FIXED =
      List.of(
          CellType.TEXT,
          CellType.TEXT,
          CellType.TIME,
          CellType.TIME,
          CellType.FLOAT,
          CellType.FLOAT,
          CellType.INTEGER);

  private InstanceParquet() {}

  /**
   * Takes the table as its CSV has it.
   *
   * @param own the columns that follow the fixed ones
   * @param rows hands each row to its argument
   */
  static void write(
      List<String> header,
      List<Column> own,
      Consumer<Consumer<List<@Nullable Object>>> rows,
      OutputStream out)
      throws IOException {
    List<CellType> types = new ArrayList<>(FIXED);
    own.forEach(column -> types.add(typeOf(column)));
    List<TypedColumn> columns = new ArrayList<>();
    header.forEach(name -> columns.add(new TypedColumn(name, types.get(columns.size()))));
    try (TypedWriter table = new ParquetWriter(columns, out)) {
      rows.accept(
          row -> Uncheck.accept(table::row, row.stream().map(InstanceParquet::cell).toList()));
      table.finish();
    }
  }

  private static @Nullable Object cell(@Nullable Object value) {
    return value instanceof JsonNode json ? json.asText(null) : value;
  }

  private static CellType typeOf(Column column) {
    return switch (column.kind()) {
      case STRING -> CellType.TEXT;
      case INTEGER -> CellType.INTEGER;
      case DECIMAL -> CellType.DECIMAL;
      case FLOAT, DURATION -> CellType.FLOAT;
      case BOOLEAN -> CellType.BOOLEAN;
      case TIME -> CellType.TIME;
    };
  }
}
