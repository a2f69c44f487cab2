package dev.procession.ejb.delivery.alert;

import com.google.common.collect.Iterables;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.log.PendingRows;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.FoundFiring;
import dev.procession.engine.model.firing.Firing;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Records the firings of one generation's triggers, within one transaction. A firing's identity is
 * its instance, trigger and number, so computing again finds the row that is there and tells nobody
 * twice.
 */
public record Firings(Sql sql, Generation generation) {
  private static final int INSTANCES_A_ROW = 5000;

  private static final String GIVEN =
      """
      unnest(?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::text[], ?::bigint[])
        AS f (instance, trigger, number, time, message, recent)
      """;

  private static final String KEEP_ROW =
      """
      ON CONFLICT (process_id, instance, trigger, number) DO UPDATE
      SET time = excluded.time, message = excluded.message,
          status = CASE WHEN a.status <> 'withdrawn' THEN a.status
                        WHEN a.acknowledged_by IS NULL THEN 'open' ELSE 'acknowledged' END
      WHERE a.status = 'withdrawn' OR (a.time, a.message) IS DISTINCT FROM (excluded.time, excluded.message)
      """;

  /**
   * Records what the shown generation found.
   *
   * @param recomputed the instances that were computed again. Their alerts that are not among these
   *     firings are withdrawn.
   * @return the firings to announce: those that are recent and were not announced before
   */
  public List<FoundFiring> record(List<FoundFiring> found, Collection<String> recomputed) {
    AlertReceivers receivers = new AlertReceivers(sql);
    if (!recomputed.isEmpty()) {
      receivers.correct(
          new AlertRenumbering(sql, generation.processId()).renumber(found, recomputed));
    }
    if (found.isEmpty()) {
      return List.of();
    }
    Object[] given = parameters(generation.processId(), new ColumnArrays<>(found));
    // A withdrawn row must not silence another firing that gets its number.
    sql.update(
        """
        WITH process (id) AS (VALUES (?))
        DELETE FROM alert WHERE id = ANY (ARRAY (
          SELECT a.id FROM process p, %s, LATERAL (
            SELECT id FROM alert
            WHERE process_id = p.id AND instance = f.instance AND trigger = f.trigger AND number = f.number
              AND status = 'withdrawn' AND time <> from_micros(f.time) LIMIT 1) a))
        """
            .formatted(GIVEN),
        given);
    Map<List<Object>, Long> added =
        recomputed.isEmpty() ? new HashMap<>() : takeUnannounced(recomputed);
    List<Long> changed = new ArrayList<>();
    sql.each(
        """
        WITH written AS (
          INSERT INTO alert AS a (process_id, instance, trigger, number, time, message, recent)
          SELECT ?, instance, trigger, number, from_micros(time), message, recent = 1 FROM %s %s
          RETURNING id, instance, trigger, number, recent, xmax = 0 AS added)
        SELECT instance, trigger, number, id, added FROM written WHERE recent
        """
            .formatted(GIVEN, KEEP_ROW),
        row -> {
          if (row.getBoolean(5)) {
            added.put(identity(row), row.getLong(4));
          } else {
            changed.add(row.getLong(4));
          }
        },
        given);
    receivers.correct(changed);
    receivers.announce(added.values());
    return found.stream()
        .filter(
            each ->
                added.containsKey(
                    List.of(each.instance(), each.firing().trigger(), each.firing().number())))
        .toList();
  }

  /** Keeps what a generation that is building found, until it is shown. */
  public void stage(List<FoundFiring> found, Collection<String> recomputed) {
    if (!recomputed.isEmpty()) {
      sql.update(
          "DELETE FROM staged_firing WHERE generation_id = ? AND instance = ANY (?)",
          generation.id(),
          recomputed.toArray(String[]::new));
    }
    if (!found.isEmpty()) {
      sql.update(
          """
          INSERT INTO staged_firing (generation_id, instance, trigger, number, time, message, recent)
          SELECT ?, instance, trigger, number, from_micros(time), message, recent = 1 FROM
          """
              + GIVEN,
          parameters(generation.id(), new ColumnArrays<>(found)));
    }
  }

  /**
   * Makes the process's alerts those of this generation, which is about to be shown. Where it has a
   * recent firing that the old generation never found, the instance is computed again, since a
   * staged firing lacks the outputs that are to be sent.
   */
  public void adopt(Instant now) {
    List<Long> changed = new ArrayList<>(renumberAsStaged());
    changed.addAll(withdrawUnstaged());
    Set<String> unannounced = new LinkedHashSet<>();
    // A build reads the log, so it may have met pending events before their own work request did.
    sql.each(
        """
        WITH process (id) AS (VALUES (?)),
        staged AS (DELETE FROM staged_firing WHERE generation_id = ? RETURNING *),
        waiting AS (
          SELECT instance, min(sent) - interval '%s' AS since
          FROM process p, pending, unnest(instances) AS k (instance)
          WHERE process_id = p.id GROUP BY instance),
        written AS (
          INSERT INTO alert AS a (process_id, instance, trigger, number, time, message, recent, unannounced)
          SELECT p.id, s.instance, trigger, number, time, message, announce, announce
          FROM process p, staged s LEFT JOIN waiting w ON w.instance COLLATE "C" = s.instance,
            LATERAL (SELECT recent OR (time >= since) IS TRUE AS announce) r
          %s RETURNING id, instance, recent, unannounced)
        SELECT id, instance, unannounced FROM written WHERE recent
        """
            .formatted(FoundFiring.RECENT_FOR, KEEP_ROW),
        row -> {
          if (row.getBoolean(3)) {
            unannounced.add(row.getString(2));
          } else {
            changed.add(row.getLong(1));
          }
        },
        generation.processId(),
        generation.id());
    new HistoryAlerts(sql, generation).updateAll();
    new AlertReceivers(sql).correct(changed);
    PendingRows pending = new PendingRows(sql);
    for (List<String> page : Iterables.partition(unannounced, INSTANCES_A_ROW)) {
      pending.addRecompute(generation.processId(), page, now, false);
    }
  }

  /**
   * A model that drops the first of two firings must withdraw that one, and not the second.
   *
   * @return the IDs of the rows that this has withdrawn
   */
  private List<Long> renumberAsStaged() {
    List<String> moved =
        sql.list(
            """
            SELECT DISTINCT instance FROM alert a WHERE process_id = ? AND EXISTS (
              SELECT FROM staged_firing
              WHERE generation_id = ? AND instance = a.instance AND trigger = a.trigger
                AND number = a.number AND time <> a.time OFFSET 0)
            """,
            row -> row.getString(1),
            generation.processId(),
            generation.id());
    List<Long> withdrawn = new ArrayList<>();
    for (List<String> page : Iterables.partition(moved, INSTANCES_A_ROW)) {
      withdrawn.addAll(
          new AlertRenumbering(sql, generation.processId()).renumber(staged(page), page));
    }
    return withdrawn;
  }

  private List<FoundFiring> staged(List<String> instances) {
    return sql.list(
        """
        SELECT instance, trigger, number, time, message, recent FROM staged_firing
        WHERE generation_id = ? AND instance = ANY (?) ORDER BY number
        """,
        row ->
            new FoundFiring(
                row.getString(1),
                new Firing(
                    row.getString(2),
                    row.getLong(3),
                    Sql.time(row, 4),
                    row.getString(5),
                    List.of()),
                row.getBoolean(6)),
        generation.id(),
        instances.toArray(String[]::new));
  }

  /** Withdraws the rows that have no staged firing, and returns the IDs of the recent ones. */
  private List<Long> withdrawUnstaged() {
    return sql.list(
        """
        WITH withdrawn AS (
          UPDATE alert a SET status = 'withdrawn'
          WHERE process_id = ? AND instance <> '' AND number > 0 AND status <> 'withdrawn' AND NOT EXISTS (
            SELECT FROM staged_firing
            WHERE generation_id = ? AND instance = a.instance AND trigger = a.trigger AND number = a.number
            OFFSET 0)
          RETURNING id, recent)
        SELECT id FROM withdrawn WHERE recent
        """,
        row -> row.getLong(1),
        generation.processId(),
        generation.id());
  }

  /**
   * Marks the instances' unannounced rows as announced, and returns their IDs by their identity.
   */
  private Map<List<Object>, Long> takeUnannounced(Collection<String> instances) {
    Map<List<Object>, Long> unannounced = new HashMap<>();
    sql.each(
        """
        UPDATE alert SET unannounced = false
        WHERE process_id = ? AND instance = ANY (?) AND unannounced AND status <> 'withdrawn'
        RETURNING instance, trigger, number, id
        """,
        row -> unannounced.put(identity(row), row.getLong(4)),
        generation.processId(),
        instances.toArray(String[]::new));
    return unannounced;
  }

  private static List<Object> identity(ResultSet row) throws SQLException {
    return List.of(row.getString(1), row.getString(2), row.getLong(3));
  }

  private static Object[] parameters(int owner, ColumnArrays<FoundFiring> columns) {
    return new Object[] {
      owner,
      columns.texts(FoundFiring::instance),
      columns.texts(each -> each.firing().trigger()),
      columns.numbers(each -> each.firing().number()),
      columns.times(each -> each.firing().time()),
      columns.texts(each -> each.firing().alert()),
      columns.numbers(each -> each.recent() ? 1 : 0)
    };
  }
}
