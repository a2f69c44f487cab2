package dev.procession.ejb.catalog;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import dev.procession.ejb.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The stored diagrams of one process, which need not exist yet. For one transaction. */
public record DiagramRows(Sql sql, String process) {
  /** Each is held in memory, and an instance of an older one is rare. */
  private static final int MOST_DEFINITIONS = 50;

  /** Whoever makes the process and whoever stores a definition take turns, so none is missed. */
  void lock() {
    sql.each(
        "SELECT pg_advisory_xact_lock('diagram'::regclass::oid::integer, hashtext(?))",
        row -> {},
        process);
  }

  /** Stores a diagram unless it is stored already, and returns its ID. */
  int add(DiagramSource source) {
    byte[] bytes = Uncheck.get(source.content()::read);
    String digest = Hashing.sha256().hashBytes(bytes).toString();
    // An engine whose database was made anew may give an old ID to another file.
    Optional<Integer> known =
        sql.first(
            """
            SELECT id FROM diagram d WHERE process = ? AND definition = ? AND digest = ? AND bpmn_process = ?
              AND (definition = '' OR NOT EXISTS (
                SELECT FROM diagram WHERE process = d.process AND definition = d.definition AND id > d.id))
            """,
            row -> row.getInt(1),
            process,
            source.definition(),
            digest,
            source.bpmnProcess());
    if (known.isPresent()) {
      return known.get();
    }
    List<StoredDiagram.Choice> all = source.processes();
    sql.update(
        """
        INSERT INTO diagram_file (process, digest, content, process_ids, process_names)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
        """,
        process,
        digest,
        bytes,
        all.stream().map(StoredDiagram.Choice::id).toArray(String[]::new),
        all.stream().map(StoredDiagram.Choice::name).toArray(String[]::new));
    return (int)
        sql.number(
            """
            INSERT INTO diagram (process, digest, bpmn_process, title, definition, engine_version)
            VALUES (?, ?, ?, ?, ?, ?) RETURNING id
            """,
            process,
            digest,
            source.bpmnProcess(),
            source.title(),
            source.definition(),
            source.engineVersion());
  }

  /** The IDs that a new version has: an upload's, or else the newest definitions', oldest first. */
  int[] inForce(@Nullable Integer upload) {
    if (upload != null) {
      return new int[] {upload};
    }
    return Ints.toArray(
        Lists.reverse(
            sql.list(
                """
                SELECT id FROM (
                  SELECT DISTINCT ON (definition) id, engine_version FROM diagram
                  WHERE process = ? AND definition <> '' ORDER BY definition, id DESC) d
                ORDER BY engine_version DESC, id DESC LIMIT ?
                """,
                row -> row.getInt(1),
                process,
                MOST_DEFINITIONS)));
  }

  /** Those of a generation, oldest first. */
  List<StoredDiagram> of(int generation) {
    return sql.list(
        """
        SELECT d.id, title, definition, bpmn_process, process_ids, process_names
        FROM generation g, unnest(g.diagrams) WITH ORDINALITY u (id, place)
          JOIN diagram d USING (id) JOIN diagram_file USING (process, digest)
        WHERE g.id = ? ORDER BY place
        """,
        DiagramRows::diagram,
        generation);
  }

  /** The file of a diagram, unless its process has been deleted meanwhile. */
  Optional<byte[]> content(int diagram) {
    return sql.first(
        "SELECT content FROM diagram JOIN diagram_file USING (process, digest) WHERE id = ?",
        row -> row.getBytes(1),
        diagram);
  }

  public void deleteAll() {
    sql.update("DELETE FROM diagram_file WHERE process = ?", process);
  }

  private static StoredDiagram diagram(ResultSet row) throws SQLException {
    String[] ids = (String[]) row.getArray(5).getArray();
    String[] names = (String[]) row.getArray(6).getArray();
    List<StoredDiagram.Choice> choices = new ArrayList<>();
    for (int i = 0; i < ids.length; i++) {
      choices.add(new StoredDiagram.Choice(ids[i], names[i]));
    }
    StoredDiagram.Choice chosen = choices.remove(List.of(ids).indexOf(row.getString(4)));
    return new StoredDiagram(
        row.getInt(1), row.getString(2), row.getString(3), chosen, List.copyOf(choices));
  }
}
