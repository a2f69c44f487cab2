package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.store.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One generation's rows of {@code fact_change}, within one transaction. They name the instances
 * that have changed, in the order in which that was committed.
 */
public record ChangeList(Sql sql, int generation) {
  private static final String MADE = "(extract(epoch FROM %s) * 1000000)::bigint";

  /**
   * A place in the list. Number 0 lies before the first row, and was made with the generation.
   *
   * @param made tells it from the same number in another database, such as a restored one
   */
  record Cursor(long number, long made) {}

  /** What some consecutive rows name, and the last of them. */
  record Changes(
      Cursor upTo,
      NavigableSet<String> instances,
      Set<Long> recomputed,
      List<Long> removed,
      boolean erases) {}

  /** Notes a commit. The transaction must hold the process's row. */
  public void add(Collection<String> changed, Collection<String> recomputed) {
    append(changed, recomputed, List.of(), false);
  }

  /** Notes a removal. The transaction must hold the process's row. */
  public void addRemoved(Collection<String> instances, boolean erased) {
    append(List.of(), List.of(), instances, erased);
  }

  private void append(
      Collection<String> changed,
      Collection<String> recomputed,
      Collection<String> removed,
      boolean erased) {
    sql.update(
        """
        INSERT INTO fact_change (generation_id, number, instances, recomputed, removed, erased)
        SELECT ?, coalesce(max(number), 0) + 1, ?::text[], ?::bigint[], ?::bigint[], ?
        FROM (SELECT number FROM fact_change WHERE generation_id = ? ORDER BY number DESC LIMIT 1) latest
        """,
        generation,
        changed.toArray(String[]::new),
        recomputed.stream().mapToLong(FactWriter::key).toArray(),
        removed.stream().mapToLong(FactWriter::key).toArray(),
        erased,
        generation);
  }

  /** Takes an ID out of the rows so far. */
  public void erase(String instance) {
    sql.update(
        """
        UPDATE fact_change SET instances = array_remove(instances, ?::text)
        WHERE generation_id = ? AND ?::text = ANY (instances)
        """,
        instance,
        generation,
        instance);
  }

  /**
   * Deletes the rows that were followed by another over an hour ago. A node that has been behind
   * for so long loads its facts anew.
   */
  public static void forgetOld(Sql sql) {
    sql.update(
        """
        DELETE FROM fact_change WHERE ctid = ANY (ARRAY (
          SELECT c.ctid FROM process p, LATERAL (
            SELECT ctid FROM fact_change WHERE generation_id = p.shown AND number < (
              SELECT max(number) FROM (
                SELECT number, made FROM fact_change WHERE generation_id = p.shown
                ORDER BY number LIMIT 500) oldest
              WHERE made < now() - interval '1 hour')
            FOR UPDATE SKIP LOCKED) c))
        """);
  }

  /** The end of the list of each generation that is shown. */
  static Map<Integer, Cursor> ends(Sql sql) {
    return ends(sql, "g.id IN (SELECT shown FROM process)");
  }

  Cursor end() {
    Cursor end = ends(sql, "g.id = ?", generation).get(generation);
    if (end == null) {
      throw new DeletedProcessException();
    }
    return end;
  }

  private static Map<Integer, Cursor> ends(Sql sql, String which, Object... parameters) {
    Map<Integer, Cursor> ends = new TreeMap<>();
    sql.each(
        """
        SELECT g.id, coalesce(c.number, 0), %s FROM generation g LEFT JOIN LATERAL (
          SELECT number, made FROM fact_change WHERE generation_id = g.id
          ORDER BY number DESC LIMIT 1) c ON true
        WHERE %s
        """
            .formatted(MADE.formatted("coalesce(c.made, g.deployed)"), which),
        row -> ends.put(row.getInt(1), new Cursor(row.getLong(2), row.getLong(3))),
        parameters);
    return ends;
  }

  /** Whether the list has this place, and all rows after it. */
  boolean holds(Cursor cursor) {
    return sql.number(
            """
            SELECT count(*) FROM generation g WHERE id = ? AND ? = CASE WHEN ? = 0
              THEN CASE WHEN coalesce((SELECT min(number) FROM fact_change WHERE generation_id = g.id), 1) = 1
                THEN %s END
              ELSE (SELECT %s FROM fact_change WHERE generation_id = g.id AND number = ?) END
            """
                .formatted(MADE.formatted("deployed"), MADE.formatted("made")),
            generation,
            cursor.made(),
            cursor.number(),
            cursor.number())
        > 0;
  }

  boolean hasRemovalAfter(Cursor cursor) {
    String query =
        "SELECT 1 FROM fact_change WHERE generation_id = ? AND number > ? AND removed <> '{}' LIMIT 1";
    return sql.first(query, row -> true, generation, cursor.number()).isPresent();
  }

  /** The rows after a cursor, as many as it takes to name so many instances. */
  Changes after(Cursor cursor, int instances) {
    AtomicReference<Cursor> upTo = new AtomicReference<>(cursor);
    NavigableSet<String> changed = new TreeSet<>();
    Set<Long> recomputed = new HashSet<>();
    List<Long> removed = new ArrayList<>();
    AtomicBoolean erases = new AtomicBoolean();
    sql.streamWhile(
        """
        SELECT number, %s, instances, recomputed, removed, erased FROM fact_change
        WHERE generation_id = ? AND number > ? ORDER BY number
        """
            .formatted(MADE.formatted("made")),
        row -> {
          upTo.set(new Cursor(row.getLong(1), row.getLong(2)));
          Collections.addAll(changed, (String[]) row.getArray(3).getArray());
          Collections.addAll(recomputed, (Long[]) row.getArray(4).getArray());
          Collections.addAll(removed, (Long[]) row.getArray(5).getArray());
          erases.compareAndSet(false, row.getBoolean(6));
          return changed.size() + removed.size() < instances;
        },
        generation,
        cursor.number());
    return new Changes(requireNonNull(upTo.get()), changed, recomputed, removed, erases.get());
  }
}
