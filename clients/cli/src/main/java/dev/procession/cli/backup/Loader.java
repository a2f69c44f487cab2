package dev.procession.cli.backup;

import static dev.procession.cli.backup.LongTransaction.quote;

import dev.procession.cli.terminal.Failure;
import dev.procession.sql.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fills an empty database from a backup, in one transaction: it migrates to the backup's schema,
 * loads the rows, and migrates on to this release's.
 */
record Loader(LongTransaction transaction, BackupFile backup, Consumer<String> notes) {
  void load() throws IOException, SQLException {
    Migrations migrations = Migrations.lock(transaction.connection());
    SchemaCatalog catalog = new SchemaCatalog(transaction);
    checkEmptyAndUtf8(catalog);
    migrations.repeat(backup.manifest().migrations());

    // Without foreign keys, tables load in any order, and each key is checked in one pass.
    List<SchemaCatalog.ForeignKey> keys = catalog.foreignKeys();
    for (SchemaCatalog.ForeignKey key : keys) {
      transaction.execute(key.drop());
    }
    loadTables(catalog.tableNames());
    setSequences(catalog.sequenceNames());
    for (SchemaCatalog.ForeignKey key : keys) {
      transaction.execute(key.add());
    }

    migrations.migrate();
    // A context's version is a transaction ID of the original PostgreSQL, which this PostgreSQL
    // may give out again.
    transaction.execute("UPDATE context SET version = 1");
    transaction.execute("ANALYZE " + quote(catalog.tableNames()));
    transaction.connection().commit();
  }

  private void checkEmptyAndUtf8(SchemaCatalog catalog) throws SQLException {
    List<String> tables = catalog.tableNames();
    if (!tables.isEmpty()) {
      throw new Failure(
          "Expected an empty database, but it has the table %s. Nothing was changed.",
          tables.get(0));
    }
    String encoding = transaction.list("SHOW server_encoding", row -> row.getString(1)).get(0);
    if (!encoding.equals("UTF8")) {
      throw new Failure(
          "Expected a database in UTF8, but found %s. Nothing was changed.", encoding);
    }
  }

  private void loadTables(List<String> inSchema) throws IOException, SQLException {
    List<Manifest.Table> tables = backup.manifest().tables();
    for (String name : inSchema) {
      if (tables.stream().noneMatch(table -> table.name().equals(name))) {
        throw new Failure("The backup lacks the table %s. Nothing was changed.", name);
      }
    }
    // A migration may have put rows there, which the backup holds too.
    transaction.execute("TRUNCATE " + quote(inSchema));
    for (Manifest.Table table : tables) {
      if (inSchema.contains(table.name())) {
        loadTable(table);
      } else {
        notes.accept("The table " + table.name() + " is not Procession's, and is left out.");
      }
    }
  }

  private void loadTable(Manifest.Table table) throws IOException, SQLException {
    String copy = "COPY %s (%s) FROM STDIN".formatted(quote(table.name()), quote(table.columns()));
    try (InputStream rows = backup.read(Manifest.entryOfTable(table.name()))) {
      long count = transaction.copyApi().copyIn(copy, rows);
      if (count != table.rows()) {
        throw new Failure(
            "Expected %,d rows of %s in the backup, but found %,d. Nothing was changed.",
            table.rows(), table.name(), count);
      }
    }
  }

  private void setSequences(List<String> inSchema) throws SQLException {
    for (Manifest.Sequence sequence : backup.manifest().sequences()) {
      if (inSchema.contains(sequence.name())) {
        transaction.execute(
            "SELECT setval(?::regclass, ?)", quote(sequence.name()), sequence.value());
      }
    }
  }
}
