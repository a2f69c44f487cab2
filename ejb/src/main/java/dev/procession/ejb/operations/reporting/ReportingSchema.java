package dev.procession.ejb.operations.reporting;

import static dev.procession.ejb.operations.reporting.SqlNames.quoted;

import dev.procession.ejb.store.Sql;
import java.util.List;

/**
 * The schema that holds the views, within one transaction. A view's comment marks it as ours, and
 * says what it was made from. So there is no table that a restore could leave out of step.
 */
record ReportingSchema(Sql sql, String name) {
  private static final String MARK = "Procession: ";
  private static final String RETIRED = MARK + "retired, and kept while other objects depend on it";

  /** One of our views. */
  record StoredView(long oid, String name, String comment, boolean hasDependents) {
    boolean isRetired() {
      return comment.equals(RETIRED);
    }

    boolean isOf(ViewDefinition definition) {
      return comment.startsWith(prefix(definition));
    }

    boolean matches(ViewDefinition definition) {
      return comment.equals(commentOn(definition));
    }
  }

  /** Installations that share a database each have their own. */
  static ReportingSchema of(Sql sql) {
    String own = sql.first("SELECT current_schema()", row -> row.getString(1)).orElseThrow();
    return new ReportingSchema(
        sql, own.equals("public") ? "reporting" : SqlNames.fitted(own + "_reporting"));
  }

  /** {@code IF NOT EXISTS} would need the right to create schemas even where it exists. */
  void createIfMissing() {
    if (sql.number("SELECT count(*) FROM pg_namespace WHERE nspname = ?", name) == 0) {
      sql.update("CREATE SCHEMA " + quoted(name));
    }
  }

  List<StoredView> views() {
    return sql.list(
        """
        SELECT c.oid, relname, description, EXISTS (
          SELECT FROM pg_depend WHERE deptype = 'n' AND objid NOT IN (
              SELECT oid FROM pg_rewrite WHERE ev_class = c.oid)
            AND (refclassid, refobjid) IN (('pg_class'::regclass, c.oid), ('pg_type'::regclass, c.reltype)))
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
          JOIN pg_description d ON (d.objoid, d.classoid, d.objsubid) = (c.oid, 'pg_class'::regclass, 0)
        WHERE nspname = ? AND relkind = 'v' AND starts_with(description, ?)
        """,
        row ->
            new StoredView(row.getLong(1), row.getString(2), row.getString(3), row.getBoolean(4)),
        name,
        MARK);
  }

  void create(ViewDefinition definition) {
    define("CREATE", definition, List.of());
  }

  /** Gives a process's view a new definition, and keeps who may read it. */
  void change(StoredView view, ViewDefinition definition) {
    List<String> columns =
        sql.list(
            """
            SELECT attname || ' ' || format_type(atttypid, NULL) FROM pg_attribute
            WHERE attrelid = ?::oid ORDER BY attnum
            """,
            row -> row.getString(1),
            view.oid());
    if (definition.covers(columns)) {
      define("CREATE OR REPLACE", definition, columns);
      return;
    }
    List<String> readers =
        sql.list(
            """
            SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
            FROM pg_class, aclexplode(relacl) WHERE oid = ?::oid AND privilege_type = 'SELECT'
            """,
            row -> row.getString(1),
            view.oid());
    retire(view);
    create(definition);
    for (String reader : readers) {
      sql.update("GRANT SELECT ON %s TO %s".formatted(path(definition.name()), reader));
    }
  }

  /** Drops a view or, where that would take a user's own view with it, only frees its name. */
  void retire(StoredView view) {
    if (!view.hasDependents()) {
      sql.update("DROP VIEW " + path(view.name()));
      return;
    }
    String aside = SqlNames.fitted("retired_" + view.oid() + "_" + view.name());
    sql.update("ALTER VIEW %s RENAME TO %s".formatted(path(view.name()), quoted(aside)));
    sql.update("COMMENT ON VIEW %s IS '%s'".formatted(path(aside), RETIRED));
  }

  /** The barrier keeps a reader's own functions from seeing the rows of other processes. */
  private void define(String verb, ViewDefinition definition, List<String> first) {
    String view = path(definition.name());
    sql.update(
        "%s VIEW %s WITH (security_barrier) AS %s".formatted(verb, view, definition.query(first)));
    sql.update("COMMENT ON VIEW %s IS '%s'".formatted(view, commentOn(definition)));
  }

  private String path(String view) {
    return quoted(name) + "." + quoted(view);
  }

  private static String prefix(ViewDefinition definition) {
    return MARK + "the instances of process " + definition.process() + ", definition ";
  }

  private static String commentOn(ViewDefinition definition) {
    return prefix(definition) + SqlNames.hash(definition.query(List.of())).substring(0, 16);
  }
}
