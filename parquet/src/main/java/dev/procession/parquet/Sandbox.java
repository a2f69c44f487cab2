package dev.procession.parquet;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** A temporary folder that only its owner can read, for a DuckDB that reaches nothing else. */
record Sandbox(Path folder) implements Closeable {
  static final String MEMORY = "256MiB";

  static Sandbox create() throws IOException {
    return new Sandbox(Files.createTempDirectory("procession-parquet-").toRealPath());
  }

  /** A database in memory that can open these files, and no other file, extension or address. */
  Connection connect(Path... files) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("enable_external_file_cache", "false");
    settings.setProperty("memory_limit", MEMORY);
    settings.setProperty("temp_directory", folder.resolve("spill").toString());
    // One thread keeps the order of rows by itself, and leaves the other cores to the server.
    settings.setProperty("threads", "1");
    settings.setProperty("preserve_insertion_order", "false");
    Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
    try (Statement statement = connection.createStatement();
        PreparedStatement allow =
            connection.prepareStatement(
                "SET allowed_paths = [" + "?,".repeat(files.length) + "]")) {
      for (int i = 0; i < files.length; i++) {
        allow.setString(i + 1, files[i].toString());
      }
      allow.execute();
      statement.execute("SET enable_external_access = false");
      statement.execute("SET lock_configuration = true");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
