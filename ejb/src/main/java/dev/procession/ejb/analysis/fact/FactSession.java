package dev.procession.ejb.analysis.fact;

import dev.procession.ejb.store.UnavailableException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * One transaction on the file of facts, in one schema. Closing it without a commit takes back what
 * it wrote. For one thread.
 */
final class FactSession implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(FactSession.class.getName());
  private static final int LONGEST_SECONDS = 120;

  /** The driver tells the kinds of error apart only by how their messages begin. */
  private static final Pattern DAMAGE =
      Pattern.compile(
          "(?m)^(IO|FATAL|INTERNAL|Serialization|Data Corruption|Catalog) Error|Failed to commit");

  private static final Pattern LACK_OF_MEMORY =
      Pattern.compile("Out of Memory Error|could not allocate|failed to pin block");
  private static final String MORE_MEMORY =
      "The facts need more memory than their limit; see serve --facts-memory";

  private final DuckDBConnection connection;
  private final String schema;

  /** Adds rows to a table. */
  interface Rows {
    void addTo(DuckDBAppender table) throws SQLException;
  }

  FactSession(DuckDBConnection connection, String schema) {
    this.connection = connection;
    this.schema = schema;
  }

  void update(String template, Object... arguments) {
    try (PreparedStatement statement = prepare(Query.of(template, arguments))) {
      statement.execute();
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  void each(Query query, FactRow.Visitor visitor) {
    long begun = System.nanoTime();
    try (PreparedStatement statement = prepare(query)) {
      statement.setQueryTimeout(LONGEST_SECONDS);
      try (ResultSet results = statement.executeQuery()) {
        FactRow row = new FactRow(results);
        while (row.next()) {
          visitor.visit(row);
        }
      }
      LOG.log(
          System.Logger.Level.DEBUG,
          () ->
              "%.1f ms: %s"
                  .formatted((System.nanoTime() - begun) / 1e6, query.text().replace('\n', ' ')));
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  <T> List<T> list(Query query, FactRow.Reader<T> reader) {
    List<T> values = new ArrayList<>();
    each(query, row -> values.add(reader.read(row)));
    return values;
  }

  void append(String table, Rows rows) {
    try (DuckDBAppender appender = connection.createAppender(schema, table)) {
      rows.addTo(appender);
      // Closing flushes too, but keeps quiet about a failure.
      appender.flush();
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  void commit() {
    update("COMMIT");
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw translate(e);
    }
  }

  private PreparedStatement prepare(Query query) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(query.text());
    int index = 0;
    for (Object parameter : query.parameters()) {
      if (parameter instanceof Query.Texts texts) {
        statement.setObject(++index, connection.createArrayOf("VARCHAR", texts.values().toArray()));
      } else if (parameter instanceof Query.Numbers numbers) {
        statement.setObject(
            ++index, connection.createArrayOf("BIGINT", numbers.values().toArray()));
      } else {
        statement.setObject(++index, parameter);
      }
    }
    return statement;
  }

  static RuntimeException translate(SQLException e) {
    String message = String.valueOf(e.getMessage());
    if (LACK_OF_MEMORY.matcher(message).find()) {
      // A commit that fails halfway can leave columns of unequal length.
      return message.contains("Failed to commit")
          ? new DamagedFactsException(MORE_MEMORY, e)
          : new UnavailableException(MORE_MEMORY, e);
    }
    if (e instanceof SQLTimeoutException) {
      return new UnavailableException("The question took over two minutes, and was given up", e);
    }
    return DAMAGE.matcher(message).find()
        ? new DamagedFactsException(message, e)
        : new IllegalStateException(e);
  }
}
