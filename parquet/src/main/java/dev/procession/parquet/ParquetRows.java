package dev.procession.parquet;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.typed.TypedRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** Streams the rows of a Parquet file. For one thread. */
public final class ParquetRows implements TypedRows {
  private static final String FROM = " FROM read_parquet(?, hive_partitioning = false)";

  /** DuckDB reads wider decimals as floats, and most of them wrongly. */
  private static final int MOST_DIGITS = 38;

  private final Closer resources = Closer.create();
  private final List<FileColumn> columns = new ArrayList<>();

  /** DuckDB would take the file's own name for a pattern if it had a star or a bracket. */
  private final Path link;

  private final Connection connection;
  private long rows;
  private long read;

  private interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  /** Opens a file, or says in a {@link LogFileException} why it cannot be read. */
  public ParquetRows(Path file) throws IOException {
    Sandbox sandbox = resources.register(Sandbox.create());
    link = sandbox.folder().resolve("log.parquet");
    try {
      Files.createSymbolicLink(link, file.toRealPath());
      connection = sandbox.connect(link);
      resources.register(this::disconnect);
      each("SELECT num_rows FROM parquet_file_metadata(?)", row -> rows = row.getLong(1));
      findColumns();
    } catch (SQLException e) {
      resources.close();
      throw unreadable(e);
    } catch (IOException | RuntimeException | LinkageError e) {
      resources.close();
      throw e;
    }
  }

  @Override
  public List<String> names() {
    return columns.stream().map(FileColumn::name).toList();
  }

  @Override
  public void forEachRow(long most, ObjLongConsumer<Cells> action) {
    List<Cells.Kind> kinds = columns.stream().map(column -> column.form().kind).toList();
    String list = columns.stream().map(FileColumn::expression).collect(joining(", "));
    read = 0;
    try {
      each(
          "SELECT " + list + FROM + (most < rows ? " LIMIT " + most : ""),
          row -> {
            List<String> texts = new ArrayList<>(columns.size());
            for (FileColumn column : columns) {
              texts.add(column.read(row, texts.size() + 1));
            }
            action.accept(new Cells(texts, kinds), ++read);
          });
    } catch (SQLException e) {
      throw unreadable(e);
    }
    // A fault in the middle of a streamed result must not pass for its end.
    if (read < Math.min(most, rows)) {
      throw new LogFileException(
          "Expected %d rows in the Parquet file, but could read only %d. It is damaged, or its row"
              + " groups need more than %s of memory.",
          rows, read, Sandbox.MEMORY);
    }
  }

  @Override
  public double progress() {
    return read / (double) Math.max(1, rows);
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }

  /** The names come from the file's schema, since DuckDB changes those that differ only in case. */
  private void findColumns() throws SQLException {
    record Node(String name, String stored, int children, int digits) {}
    List<Node> tree = new ArrayList<>();
    each(
        "SELECT name, type, num_children, precision FROM parquet_schema(?)",
        row ->
            tree.add(
                new Node(
                    row.getString(1),
                    requireNonNullElse(row.getString(2), ""),
                    row.getInt(3),
                    row.getInt(4))));
    List<String> types = new ArrayList<>();
    each("DESCRIBE SELECT *" + FROM, row -> types.add(row.getString("column_type")));
    // The tree is listed depth first, and begins with its root.
    int next = 1;
    for (int place = 1; place <= types.size(); place++) {
      Node node = tree.get(next);
      for (int left = 1; left > 0; left--) {
        Node part = tree.get(next++);
        if (part.digits() > MOST_DIGITS) {
          throw new LogFileException(
              "The column '%s' holds decimals of %d digits, and at most %d can be read. Write it as"
                  + " text, or with fewer digits.",
              node.name(), part.digits(), MOST_DIGITS);
        }
        left += part.children();
      }
      if (!INDEX.matcher(node.name()).matches()) {
        FileColumn.Form form = FileColumn.Form.of(types.get(place - 1), node.stored());
        columns.add(new FileColumn(place, node.name(), form));
      }
    }
  }

  private void each(String query, Visitor visitor) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setString(1, link.toString());
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          visitor.visit(result);
        }
      }
    }
  }

  private void disconnect() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private LogFileException unreadable(SQLException cause) {
    String message = String.valueOf(cause.getMessage());
    if (message.contains("Out of Memory")) {
      return new LogFileException(
          cause,
          "The Parquet file needs more than %s of memory. Write it with smaller row groups.",
          Sandbox.MEMORY);
    }
    String reason =
        message
            .replaceFirst("(?s)^.*Error: (?=\\S)", "")
            .replaceFirst("(?s)\\n.*", "")
            .replace(" '" + link + "'", "")
            .replace(" \"" + link + "\"", "");
    return new LogFileException(
        cause, "Expected a whole Parquet file, but found it damaged or cut short (%s).", reason);
  }
}
