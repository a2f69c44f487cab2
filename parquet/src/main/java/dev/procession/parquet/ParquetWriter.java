package dev.procession.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.engine.logfile.typed.DecimalDigits;
import dev.procession.engine.logfile.typed.TypedColumn;
import dev.procession.engine.logfile.typed.TypedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Parquet file. Its rows first go to a temporary file as lines of JSON, which DuckDB then
 * converts. So the columns' names are a parameter and never SQL, and a decimal's scale can wait for
 * the last row. For one thread.
 */
public final class ParquetWriter implements TypedWriter {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int BUFFER = 1 << 16;

  /** For the dictionaries of all columns, each of which DuckDB sets aside in full. */
  private static final int DICTIONARY_BYTES = 16 << 20;

  /** The most bytes that a character takes in JSON. */
  private static final int ESCAPED_BYTES = 6;

  /** One file is converted at a time, so that all exports together keep to one DuckDB's memory. */
  private static final Semaphore CONVERTING = new Semaphore(1, true);

  private final List<Slot> slots = new ArrayList<>();
  private final OutputStream out;
  private final Sandbox sandbox;
  private final Path staged;
  private final JsonGenerator lines;

  /** No line has more bytes. */
  private long lineLimit = 2 << 20;

  private record Slot(String name, TypedColumn.CellType type, DecimalDigits digits) {
    String sqlType() {
      return switch (type) {
        case TEXT -> "VARCHAR";
        case BOOLEAN -> "BOOLEAN";
        case INTEGER -> "BIGINT";
        case DECIMAL ->
            digits.fit() ? "DECIMAL(" + DecimalDigits.MOST + "," + digits.scale() + ")" : "DOUBLE";
        case FLOAT -> "DOUBLE";
        case DATE -> "DATE";
        case TIME -> "TIMESTAMPTZ";
      };
    }
  }

  /** Of names that differ only in letter case, the later ones get {@code _2}, {@code _3}, ... */
  public ParquetWriter(List<TypedColumn> columns, OutputStream out) throws IOException {
    this.out = out;
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (TypedColumn column : columns) {
      String name = column.name();
      for (int count = 2; !taken.add(name); count++) {
        name = column.name() + "_" + count;
      }
      slots.add(new Slot(name, column.type(), new DecimalDigits()));
    }
    sandbox = Sandbox.create();
    staged = sandbox.folder().resolve("rows.gz");
    try {
      lines = JSON.createGenerator(new OutputStreamWriter(compressed(staged), UTF_8));
    } catch (IOException e) {
      sandbox.close();
      throw e;
    }
  }

  @Override
  public void row(List<? extends @Nullable Object> cells) throws IOException {
    long characters = 1;
    lines.writeStartObject();
    for (int column = 0; column < slots.size(); column++) {
      Slot slot = slots.get(column);
      Object cell = cells.get(column);
      if (cell != null) {
        String text = cell.toString();
        characters += slot.name().length() + text.length() + 1;
        if (slot.type() == TypedColumn.CellType.DECIMAL) {
          slot.digits().see(new BigDecimal(text));
        }
        // As text, since DuckDB would read a number of JSON as a float.
        lines.writeStringField(slot.name(), text);
      }
    }
    lines.writeEndObject();
    lines.writeRaw('\n');
    lineLimit = Math.max(lineLimit, characters * ESCAPED_BYTES);
  }

  @Override
  public void finish() throws IOException {
    lines.close();
    ObjectNode types = JsonNodeFactory.instance.objectNode();
    slots.forEach(slot -> types.put(slot.name(), slot.sqlType()));
    Path file = sandbox.folder().resolve("table.parquet");
    CONVERTING.acquireUninterruptibly();
    try (Connection connection = sandbox.connect(staged, file);
        PreparedStatement convert = connection.prepareStatement(conversion())) {
      convert.setString(1, types.toString());
      convert.setString(2, staged.toString());
      convert.setString(3, file.toString());
      convert.execute();
    } catch (SQLException e) {
      throw new IOException("Cannot write Parquet: " + e.getMessage(), e);
    } finally {
      CONVERTING.release();
    }
    Files.copy(file, out);
  }

  @Override
  public void close() throws IOException {
    try (sandbox) {
      lines.close();
    }
  }

  /**
   * The reader of CSV takes each line as one cell. Unlike that of JSON it hands on no more than its
   * buffer at once, which keeps large rows within the limit on memory.
   */
  private String conversion() {
    return String.format(
        Locale.ROOT,
        """
      COPY (SELECT unnest(from_json(line, $1))
            FROM read_csv($2, columns = {line: 'VARCHAR'}, auto_detect = false, header = false,
              delim = chr(9), quote = '', escape = '', compression = 'gzip',
              hive_partitioning = false, max_line_size = %1$d, buffer_size = %1$d))
      TO $3 (FORMAT parquet, COMPRESSION snappy, USE_TMP_FILE false, ROW_GROUP_SIZE_BYTES '16MB',
        STRING_DICTIONARY_PAGE_SIZE_LIMIT %2$d)
      """,
        lineLimit,
        DICTIONARY_BYTES / slots.size());
  }

  private static OutputStream compressed(Path file) throws IOException {
    return new GZIPOutputStream(Files.newOutputStream(file), BUFFER) {
      {
        def.setLevel(Deflater.BEST_SPEED);
      }
    };
  }
}
