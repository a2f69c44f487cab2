package dev.procession.ejb.operations.removal;

import static dev.procession.ejb.store.OwnedTable.Owner.PROCESS;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.monitor.Channels;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.OwnedTable;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.event.Chunk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Deletes events from a process's log, with their repairs and the marks that they were published,
 * within one transaction. A multiset counts the events that each instance lost.
 */
record LogRemoval(Sql sql, int processId, String process) {
  private static final OwnedTable REPAIRS = new OwnedTable("repair", PROCESS, "instance");
  static final List<OwnedTable> TABLES =
      List.of(new OwnedTable("event", PROCESS, "instance"), REPAIRS);
  private static final int MOST_HELD = 10_000;

  Multiset<String> ofInstance(String instance) {
    return delete("process_id = ? AND instance = ?", processId, instance);
  }

  /**
   * Deletes the logs that hold exactly as many events as their instances have seen. An instance
   * with more in its log has an event on its way, and stays.
   */
  Multiset<String> ofSettled(Map<String, Long> eventsSeen) {
    ColumnArrays<Map.Entry<String, Long>> columns = new ColumnArrays<>(eventsSeen.entrySet());
    return delete(
        """
        ctid = ANY (ARRAY (
          SELECT unnest(e.places) FROM unnest(?::text[], ?::bigint[]) AS k (instance, seen),
            LATERAL (SELECT array_agg(ctid) AS places, sum(events) AS logged FROM event
                     WHERE process_id = ? AND instance = k.instance) e
          WHERE e.logged = k.seen))
        """,
        columns.texts(Map.Entry::getKey),
        columns.numbers(Map.Entry::getValue),
        processId);
  }

  void repairsOf(Collection<String> instances) {
    REPAIRS.deleteInstances(sql, processId, instances);
  }

  /** Deletes some rows of a deleted process, and returns how many. */
  int sweep() {
    String some = "ctid = ANY (ARRAY (SELECT ctid FROM event WHERE process_id = ? LIMIT ?))";
    return delete(some, processId, OwnedTable.SWEPT_ROWS).size() + REPAIRS.sweep(sql, processId);
  }

  private Multiset<String> delete(String condition, Object... parameters) {
    Multiset<String> deleted = HashMultiset.create();
    List<byte[]> identities = new ArrayList<>();
    sql.stream(
        """
        DELETE FROM event WHERE %s
        RETURNING instance, position, received, events,
                  CASE WHEN EXISTS (SELECT FROM published_event) THEN content END
        """
            .formatted(condition),
        row -> {
          Chunk.Head head = EventLog.head(row);
          deleted.add(head.instance(), row.getInt(4));
          byte[] content = row.getBytes(5);
          if (content != null) {
            Chunk.read(
                process,
                head,
                content,
                each ->
                    identities.add(
                        Channels.identityOf(process, head.instance(), each.event()).asBytes()));
          }
          if (identities.size() >= MOST_HELD) {
            forget(identities);
          }
        },
        parameters);
    forget(identities);
    return deleted;
  }

  private void forget(List<byte[]> identities) {
    if (!identities.isEmpty()) {
      sql.update(
          "DELETE FROM published_event WHERE identity = ANY (?)",
          (Object) identities.toArray(byte[][]::new));
      identities.clear();
    }
  }
}
