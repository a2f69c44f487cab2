package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Database;
import dev.procession.engine.model.filter.Fields;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Loads a generation's facts a second time, and compares the two copies. Where they differ, the
 * first is loaded anew. Any thread may call it, and they take turns.
 */
@Singleton
public class FactCheck {
  private static final String SCRATCH = "_check";
  private static final int MOST_COMPARED = 100_000;
  private static final Duration UNLIMITED = Duration.ofDays(1);

  private static final List<String> FIXED =
      List.of(
          "id",
          "status",
          "events",
          "started",
          "ended",
          "started_hour",
          "ended_hour",
          "latest_hour",
          "variant",
          "step_variant",
          "situation",
          "latest",
          "due");

  /**
   * Sums of hashes, since the two copies number their marks and cut their stretches differently.
   */
  private static final String PATHS =
      """
      SELECT key, sum(hash(kind, name, target, seconds, nanos)
        * (of_events::HUGEINT + 2 * of_steps::HUGEINT + (kind = 'DIAGRAM')::HUGEINT)) AS digest
      FROM (SELECT key, of_events, of_steps, unnest(counted) AS mark, -1 AS seconds, 0 AS nanos
        FROM %1$s.paths
            UNION ALL
            SELECT key, of_events, of_steps, unnest(timed), unnest(seconds), unnest(nanos) FROM %1$s.paths)
      LEFT JOIN %1$s.marks USING (mark) GROUP BY key
      """;

  /** Marks have other bits in the other copy, so the bits are compared with this copy's paths. */
  private static final String BITS =
      """
      SELECT id, 'its activities differ from its way through the map' FROM facts LEFT JOIN (
        SELECT key, bit_or(1::BIGINT << least(mark, 62)) AS bits
        FROM (SELECT key, unnest(counted) AS mark FROM paths WHERE of_events) JOIN marks USING (mark)
        WHERE kind = 'ACTIVITY' AND mark < 63 GROUP BY key) USING (key)
      WHERE did IS DISTINCT FROM coalesce(bits, 0)
      """;

  private static final String RESOURCES =
      """
      SELECT key, sum(hash(name)) AS digest
      FROM (SELECT DISTINCT key, unnest(resources) AS name FROM %s.paths) GROUP BY key
      """;

  private static final String STEPS =
      "SELECT key, sum(hash(measure, hour, whole, fraction, rest, members)) AS digest "
          + "FROM %s.steps GROUP BY key";

  private final Database database;
  private final Facts facts;

  @Inject
  FactCheck(Database database, Facts facts) {
    this.database = database;
    this.facts = facts;
  }

  /** The schema that a scratch copy is compared with; any other stands for itself. */
  static String checkedBy(String schema) {
    return schema.replace(SCRATCH, "");
  }

  /** What differs, by instance ID. Instances that have events under way are left out. */
  public synchronized Map<String, String> differences(Generation generation) {
    String schema = Facts.schemaOf(generation.id());
    return facts.withFile(
        file -> {
          facts.drop(file, schema + SCRATCH);
          try {
            Map<String, String> differences = compare(file, generation, schema);
            if (!differences.isEmpty()) {
              facts.drop(file, schema);
            }
            return differences;
          } finally {
            facts.drop(file, schema + SCRATCH);
          }
        });
  }

  private Map<String, String> compare(FactFile file, Generation generation, String schema) {
    facts.catchUp(file.copy(schema + SCRATCH), generation, UNLIMITED);
    ChangeList.Cursor since = database.call(sql -> new ChangeList(sql, generation.id()).end());
    facts.catchUp(file.copy(schema + SCRATCH), generation, UNLIMITED);
    facts.catchUp(file.copy(schema), generation, UNLIMITED);
    Map<String, String> differences = new TreeMap<>();
    try (FactSession session = file.begin(schema)) {
      for (Query query : comparisons(session, schema, schema + SCRATCH)) {
        session.each(
            Query.of("? LIMIT " + MOST_COMPARED, query),
            row -> differences.putIfAbsent(row.text(), row.text()));
      }
    }
    database.snapshot(
        sql -> {
          ChangeList.Changes later =
              new ChangeList(sql, generation.id()).after(since, Integer.MAX_VALUE);
          Set<String> busy = new HashSet<>(later.instances());
          busy.addAll(generation.links(sql).busy());
          Set<Long> removed = new HashSet<>(later.removed());
          return differences
              .keySet()
              .removeIf(id -> busy.contains(id) || removed.contains(FactWriter.key(id)));
        });
    return differences;
  }

  /** Each gives IDs, and what differs. */
  private static List<Query> comparisons(FactSession session, String kept, String fresh) {
    FactColumns keptColumns = new FactColumns(session.list(FactColumns.ALL, FactColumns::slot));
    FactColumns freshColumns =
        new FactColumns(
            session.list(
                Query.of("SELECT name, piece FROM " + fresh + ".slots ORDER BY number"),
                FactColumns::slot));
    List<Query> queries = new ArrayList<>();
    queries.add(
        Query.of(
            """
        SELECT id, CASE WHEN count(*) > 2 THEN 'it is there twice'
        WHEN bool_and(kept) THEN 'it should not be there'
          ELSE 'it is missing' END
        FROM (SELECT id, true AS kept FROM facts UNION ALL SELECT id, false FROM %s.facts)
        GROUP BY id HAVING count(*) <> 2 OR min(kept) = max(kept)
        """
                .formatted(fresh)));
    FIXED.forEach(name -> queries.add(column(name, Query.of(name), Query.of(name), fresh)));
    Stream.concat(keptColumns.slots().stream(), freshColumns.slots().stream())
        .distinct()
        // Of more fields than the limit, two copies may have met different ones first.
        .filter(
            slot ->
                !Fields.isField(slot.name())
                    || (keptColumns.hasRoomFor(slot.name())
                        && freshColumns.hasRoomFor(slot.name())))
        .forEach(
            slot ->
                queries.add(
                    column(
                        slot.name(),
                        column(keptColumns, slot),
                        column(freshColumns, slot),
                        fresh)));
    queries.add(digests("its way through the map", PATHS, kept, fresh));
    queries.add(Query.of(BITS));
    queries.add(digests("its resources", RESOURCES, kept, fresh));
    queries.add(digests("its shares of KPIs over steps", STEPS, kept, fresh));
    return queries;
  }

  private static Query column(FactColumns columns, FactColumns.Slot slot) {
    return requireNonNullElse(
        columns.find(slot.name(), slot.piece()),
        Query.of(slot.piece() == FactColumns.Piece.FRACTION ? "0" : "NULL"));
  }

  private static Query column(String name, Query kept, Query fresh, String schema) {
    return Query.of(
        """
        SELECT id, concat(?::VARCHAR, ': kept ', coalesce(left(a.value::VARCHAR, 100), 'nothing'),
                          '; computed ', coalesce(left(b.value::VARCHAR, 100), 'nothing'))
        FROM (SELECT key, id, ? AS value FROM facts) a
        JOIN (SELECT key, ? AS value FROM %s.facts) b USING (key)
        WHERE a.value IS DISTINCT FROM b.value
        """
            .formatted(schema),
        name,
        kept,
        fresh);
  }

  private static Query digests(String what, String digest, String kept, String fresh) {
    return Query.of(
        """
        SELECT id, ?::VARCHAR FROM facts LEFT JOIN (%s) a USING (key) LEFT JOIN (%s) b USING (key)
        WHERE a.digest IS DISTINCT FROM b.digest
        """
            .formatted(digest.formatted(kept), digest.formatted(fresh)),
        what + " differs from the log's");
  }
}
