package dev.procession.cli.backup;

import dev.procession.sql.Migrations;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What PostgreSQL says the schema holds, so that no list of tables is kept by hand. */
record SchemaCatalog(LongTransaction transaction) {
  /** The schema's relations, without those that an extension brought. */
  private static final String RELATIONS =
      """
      pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = current_schema()
      WHERE NOT EXISTS (SELECT FROM pg_depend
                        WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
      """;

  /** A table, with the columns that can be written. */
  record Table(String name, List<String> columns) {}

  /** A foreign key, as the statements that remove it and make it again. */
  record ForeignKey(String drop, String add) {}

  /** All tables but the history of migrations, which a restore makes anew. */
  List<Table> tables() throws SQLException {
    return transaction.list(
        """
        SELECT relname, ARRAY (
          SELECT attname::text FROM pg_attribute
          WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
          ORDER BY attnum)
        FROM %s AND relkind IN ('r', 'p') AND NOT relispartition AND relname <> '%s' ORDER BY 1
        """
            .formatted(RELATIONS, Migrations.HISTORY),
        row -> new Table(row.getString(1), List.of((String[]) row.getArray(2).getArray())));
  }

  List<String> tableNames() throws SQLException {
    return tables().stream().map(Table::name).toList();
  }

  List<String> sequenceNames() throws SQLException {
    return transaction.list(
        "SELECT relname FROM " + RELATIONS + " AND relkind = 'S' ORDER BY 1",
        row -> row.getString(1));
  }

  /**
   * The sequences that have been used. A snapshot does not cover a sequence, so it may be ahead of
   * the rows, but is never behind them.
   */
  List<Manifest.Sequence> sequences() throws SQLException {
    List<Manifest.Sequence> used = new ArrayList<>();
    for (String name : sequenceNames()) {
      used.addAll(
          transaction.list(
              "SELECT last_value FROM " + LongTransaction.quote(name) + " WHERE is_called",
              row -> new Manifest.Sequence(name, row.getLong(1))));
    }
    return used;
  }

  List<ForeignKey> foreignKeys() throws SQLException {
    return transaction.list(
        """
        SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
               format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
                      pg_get_constraintdef(k.oid))
        FROM pg_constraint k JOIN pg_namespace n ON n.oid = connamespace
        WHERE nspname = current_schema() AND contype = 'f' AND conparentid = 0
        """,
        row -> new ForeignKey(row.getString(1), row.getString(2)));
  }
}
