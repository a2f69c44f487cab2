package dev.procession.ejb.catalog;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.store.Sql;
import org.jspecify.annotations.Nullable;

/**
 * What people have deployed in a model version. KPI edits and an engine's definitions belong to the
 * process, and join each new version by themselves.
 *
 * @param upload the ID of its uploaded diagram
 */
record VersionFiles(@Nullable String yaml, @Nullable Integer upload) {
  static VersionFiles of(Sql sql, int generation) {
    return sql.first(
            """
            SELECT model, d.id FROM generation g
              LEFT JOIN diagram d ON d.id = g.diagrams[1] AND d.definition = ''
            WHERE g.id = ?
            """,
            row -> new VersionFiles(row.getString(1), row.getObject(2, Integer.class)),
            generation)
        .orElseThrow(DeletedProcessException::new);
  }

  static VersionFiles newest(Sql sql, ProcessState process) {
    return of(sql, process.newest().id());
  }

  VersionFiles withYaml(String other) {
    return new VersionFiles(other, upload);
  }

  VersionFiles withUpload(@Nullable Integer other) {
    return new VersionFiles(yaml, other);
  }

  /** Some YAML, or else the least model to which KPI edits can be added. */
  static String orLeast(@Nullable String yaml, String process) {
    return yaml == null ? "process: " + TextNode.valueOf(process) + "\n" : yaml;
  }
}
