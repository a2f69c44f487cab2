package dev.procession.ejb.log;

import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.event.LoggedEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The pending rows, within one transaction. Each names work that is stored and not yet applied, and
 * is leased to the node that holds that work in memory. A row whose lease has run out is claimed by
 * any node. That may hand work over twice, which is harmless.
 */
public final class PendingRows {
  private static final String LEASE = "clock_timestamp() + interval '5 seconds'";

  private final Sql sql;

  /**
   * A pending row.
   *
   * @param recompute whether its instances are to be computed again, in place of taking events
   * @param instances by process
   */
  public record Row(
      long id,
      long first,
      long last,
      boolean recompute,
      Instant sent,
      Map<Integer, List<String>> instances) {}

  public PendingRows(Sql sql) {
    this.sql = sql;
  }

  /** Names events that were just appended, and returns the row's ID. */
  public long addEvents(Collection<InstanceKey> keys, List<LoggedEvent> events, Instant sent) {
    long first = events.get(0).position();
    return add(keys, sent, events.size(), first, first + events.size() - 1, false);
  }

  /** Names instances that are to be computed again, and returns the row's ID. */
  public long addRecompute(Collection<InstanceKey> keys, Instant now) {
    return add(keys, now, keys.size(), 0, 0, true);
  }

  private long add(
      Collection<InstanceKey> keys,
      Instant sent,
      int events,
      long first,
      long last,
      boolean recompute) {
    ColumnArrays<InstanceKey> columns = new ColumnArrays<>(keys);
    return sql.number(
        """
        INSERT INTO pending (leased_until, sent, events, first_position, last_position, recompute,
                             process_ids, instances)
        VALUES (%s, ?, ?, ?, ?, ?, ?::bigint[], ?) RETURNING id
        """
            .formatted(LEASE),
        sent,
        events,
        first,
        last,
        recompute,
        columns.numbers(InstanceKey::processId),
        columns.texts(InstanceKey::instance));
  }

  public void renew(Collection<Long> ids) {
    lease(ids, LEASE);
  }

  public void release(Collection<Long> ids) {
    lease(ids, "now()");
  }

  private void lease(Collection<Long> ids, String until) {
    sql.update(
        """
        UPDATE pending SET leased_until = %s
        WHERE id IN (SELECT id FROM pending WHERE id = ANY (?) FOR UPDATE SKIP LOCKED)
        """
            .formatted(until),
        (Object) ids.toArray(Long[]::new));
  }

  /** Deletes rows whose work is applied. Were that lost in a crash, it would only be done again. */
  public void delete(Collection<Long> ids) {
    sql.update("SET LOCAL synchronous_commit = off");
    sql.update("DELETE FROM pending WHERE id = ANY (?)", (Object) ids.toArray(Long[]::new));
  }

  /** Takes over the oldest row whose lease has run out, other than those that this node holds. */
  public Optional<Row> claim(Collection<Long> held) {
    return sql.first(
        """
        UPDATE pending SET leased_until = %s
        WHERE id = (SELECT id FROM pending WHERE leased_until < now() AND id <> ALL (?)
                    ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
        RETURNING id, first_position, last_position, recompute, process_ids, instances, sent
        """
            .formatted(LEASE),
        PendingRows::row,
        (Object) held.toArray(Long[]::new));
  }

  private static Row row(ResultSet row) throws SQLException {
    Integer[] processes = (Integer[]) row.getArray(5).getArray();
    String[] ids = (String[]) row.getArray(6).getArray();
    Map<Integer, List<String>> instances = new HashMap<>();
    for (int i = 0; i < ids.length; i++) {
      instances.computeIfAbsent(processes[i], process -> new ArrayList<>()).add(ids[i]);
    }
    return new Row(
        row.getLong(1),
        row.getLong(2),
        row.getLong(3),
        row.getBoolean(4),
        Sql.time(row, 7),
        instances);
  }

  /** The instances of a process that have work pending. */
  public Set<String> instancesOf(int processId) {
    return new HashSet<>(
        sql.list(
            "SELECT i FROM pending, unnest(process_ids, instances) AS k (p, i) WHERE p = ?",
            row -> row.getString(1),
            processId));
  }
}
