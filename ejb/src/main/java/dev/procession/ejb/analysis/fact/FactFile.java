package dev.procession.ejb.analysis.fact;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.procession.ejb.store.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/**
 * The open DuckDB file, with a schema for each generation. It reaches no network and no other file,
 * and no statement can change that. Any thread may call it.
 */
final class FactFile implements AutoCloseable {
  private static final String MEMORY_PROPERTY = "procession.facts.memory";

  /** A file of another format is made anew, so the tables can change freely between releases. */
  private static final int FORMAT = 5;

  private final DuckDBConnection database;
  private final Map<String, FactCopy> copies = new ConcurrentHashMap<>();
  private final SharedAnswers answers = new SharedAnswers();

  private FactFile(DuckDBConnection database) {
    this.database = database;
  }

  static FactFile open(Path folder) {
    Path file = folder.resolve("facts-" + FORMAT + ".duckdb");
    try {
      if (!Files.exists(file)) {
        delete(folder);
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      return new FactFile(
          (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + file, settings()));
    } catch (IOException e) {
      throw new UnavailableException("The folder " + folder + " for the facts cannot be made", e);
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).contains("Could not set lock")) {
        throw new UnavailableException("Another server uses the facts in " + folder, e);
      }
      throw new DamagedFactsException(String.valueOf(e.getMessage()), e);
    }
  }

  private static Properties settings() {
    Properties settings = new Properties();
    settings.put("memory_limit", System.getProperty(MEMORY_PROPERTY, "512MiB"));
    // A write holds three blocks of each column in memory, and 200 fields can take 1,600 columns.
    settings.put("default_block_size", "32768");
    settings.put("enable_external_access", "false");
    settings.put("autoinstall_known_extensions", "false");
    settings.put("autoload_known_extensions", "false");
    settings.put("allow_community_extensions", "false");
    settings.put("lock_configuration", "true");
    settings.put("preserve_insertion_order", "false");
    // The planner misjudges lists. Without these, a join holds its right side in memory, as it is
    // written.
    settings.put("disabled_optimizers", "join_order,build_side_probe_side");
    settings.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.put(DuckDBDriver.JDBC_INSTANCE_CACHE, "false");
    return settings;
  }

  /** Deletes the folder of a file that is not open. */
  static void delete(Path folder) {
    try {
      if (Files.exists(folder)) {
        try (Stream<Path> entries = Files.list(folder)) {
          for (Path entry : entries.toList()) {
            MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
          }
        }
      }
    } catch (IOException e) {
      throw new UnavailableException("The facts in " + folder + " cannot be deleted", e);
    }
  }

  /** Begins a transaction that sees the schema's tables by their plain names. */
  FactSession begin(String schema) {
    FactSession session;
    try {
      session = new FactSession(database.duplicate(), schema);
    } catch (SQLException e) {
      throw FactSession.translate(e);
    }
    try {
      session.update("BEGIN; USE " + schema);
      return session;
    } catch (RuntimeException e) {
      session.close();
      // The schema was dropped a moment ago, and the next reader makes it anew.
      throw String.valueOf(e.getMessage()).contains("Catalog Error")
          ? new FactsLoadingException()
          : e;
    }
  }

  FactCopy copy(String schema) {
    return copies.computeIfAbsent(schema, unused -> new FactCopy(this, schema));
  }

  SharedAnswers answers() {
    return answers;
  }

  Set<String> schemas() {
    try (FactSession session = begin("main")) {
      Query names = Query.of("SELECT schema_name FROM duckdb_schemas() WHERE NOT internal");
      return Set.copyOf(session.list(names, FactRow::text));
    }
  }

  /** Makes a schema with empty tables, in the place of any of that name, and begins to fill it. */
  FactSession replace(String schema) {
    FactSession session = begin("main");
    try {
      session.update(
          "DROP SCHEMA IF EXISTS %1$s CASCADE; CREATE SCHEMA %1$s; USE %1$s; %2$s"
              .formatted(schema, FactWriter.TABLES));
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  void drop(String schema) {
    copy(schema).forget();
    try (FactSession session = begin("main")) {
      session.update("DROP SCHEMA IF EXISTS " + schema + " CASCADE");
      session.commit();
    }
    answers.clear();
  }

  @Override
  public void close() {
    try {
      database.close();
    } catch (SQLException e) {
      throw FactSession.translate(e);
    }
  }
}
