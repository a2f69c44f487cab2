package dev.procession.engine.logfile.csv;

import dev.procession.engine.logfile.row.CellText;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.typed.TypedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The rows of a Parquet file. Its texts are read as those of CSV are, so that both forms of a table
 * give the same events. In Procession's own export, text is always just text.
 */
record TypedTable(TypedRows rows, HeaderColumns columns) implements Table {
  static TypedTable of(TypedRows rows, ImportOptions options) {
    List<String> names = rows.names();
    if (names.contains(ColumnRole.EXACT_TYPE.key())) {
      names = names.stream().map(CellText::guard).toList();
    }
    HeaderColumns columns = new HeaderColumns(names, options);
    columns.check();
    return new TypedTable(rows, columns);
  }

  @Override
  public String format() {
    return "Parquet";
  }

  @Override
  public boolean isVerbatim() {
    return columns.isExported();
  }

  @Override
  public boolean suggestsDecimalPoints() {
    return true;
  }

  @Override
  public List<String> notes() {
    return List.of();
  }

  @Override
  public List<Cells> firstRows() throws IOException {
    List<Cells> first = new ArrayList<>();
    read(FIRST_ROWS, (cells, line) -> first.add(cells));
    return first;
  }

  @Override
  public void forEachRow(ObjLongConsumer<Cells> action) throws IOException {
    read(Long.MAX_VALUE, action);
  }

  private void read(long most, ObjLongConsumer<Cells> action) throws IOException {
    rows.forEachRow(
        most,
        (cells, line) -> {
          if (!cells.isBlank()) {
            action.accept(columns.isExported() ? guarded(cells) : cells, line);
          }
        });
  }

  private static Cells guarded(Cells cells) {
    List<String> texts = new ArrayList<>(cells.size());
    for (int column = 0; column < cells.size(); column++) {
      String text = cells.get(column);
      texts.add(cells.kind(column) == Cells.Kind.TEXT && !text.isEmpty() ? "'" + text : text);
    }
    return new Cells(texts, cells.kinds());
  }
}
