package dev.procession.cli.backup;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** One transaction that may take hours. Closing it without a commit undoes it. For one thread. */
final class LongTransaction implements AutoCloseable {
  private final Connection connection;

  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  LongTransaction(String url) throws SQLException {
    connection = DriverManager.getConnection(url);
    // Not every version of PostgreSQL has all of these.
    execute(
        """
        SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN (
          'statement_timeout', 'lock_timeout', 'transaction_timeout',
          'idle_in_transaction_session_timeout', 'row_security')
        """);
    connection.setAutoCommit(false);
  }

  /** A name as SQL. */
  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Names as a list in SQL. */
  static String quote(List<String> names) {
    return names.stream().map(LongTransaction::quote).collect(Collectors.joining(", "));
  }

  Connection connection() {
    return connection;
  }

  CopyManager copyApi() throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  void execute(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      statement.execute();
    }
  }

  <T> List<T> list(String sql, RowMapper<T> mapper) throws SQLException {
    List<T> values = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        values.add(mapper.map(rows));
      }
    }
    return values;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
