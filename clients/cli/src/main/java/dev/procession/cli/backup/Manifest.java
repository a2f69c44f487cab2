package dev.procession.cli.backup;

import static java.util.Objects.requireNonNull;

import dev.procession.sql.Migration;
import java.util.List;

/**
 * What a backup holds. Every later release must read this as it is.
 *
 * @param format of the zip and of this record
 * @param taken the moment of the snapshot, as in RFC 3339
 * @param files paths within the data folder
 */
record Manifest(
    int format,
    String taken,
    List<Migration> migrations,
    List<Table> tables,
    List<Sequence> sequences,
    List<String> files) {

  static final int FORMAT = 1;
  static final String ENTRY = "backup.json";

  Manifest {
    requireNonNull(taken);
    migrations = List.copyOf(migrations);
    tables = List.copyOf(tables);
    sequences = List.copyOf(sequences);
    files = List.copyOf(files);
  }

  /** A table whose rows are in an entry of their own, in the text form of {@code COPY}. */
  record Table(String name, List<String> columns, long rows) {}

  /** A sequence that has given out numbers up to {@code value}. */
  record Sequence(String name, long value) {}

  static String entryOfTable(String name) {
    return "tables/" + name;
  }

  static String entryOfFile(String path) {
    return "files/" + path;
  }

  String schemaVersion() {
    return migrations.get(migrations.size() - 1).version();
  }

  long rows() {
    return tables.stream().mapToLong(Table::rows).sum();
  }
}
