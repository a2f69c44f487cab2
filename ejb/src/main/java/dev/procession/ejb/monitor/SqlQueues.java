package dev.procession.ejb.monitor;

import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.CopyRows;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Micros;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The contexts' queues, within one transaction. A receiver takes the rows that are there, lowest
 * first, and keeps no cursor. One sender's commits follow each other, so its order is kept.
 */
final class SqlQueues {
  /** The most rows that one work request takes. */
  static final int MOST_ROWS = 100;

  private static final int ROW_BYTES = 64 << 10;
  private static final int BUFFER_BYTES = 8 << 20;
  private static final int OVERHEAD = 100;

  private final Sql sql;
  private final Map<Long, Filling> filling = new LinkedHashMap<>();
  private CopyRows full = new CopyRows(5);
  private long buffered;

  /** A row, without its batch. */
  record Entry(long context, long id, int bytes) {}

  private static final class Filling {
    final InputBatch batch;
    long earliest = Long.MAX_VALUE;
    int relayed;

    Filling(ContextValue to) {
      batch = new InputBatch(to);
    }
  }

  SqlQueues(Sql sql) {
    this.sql = sql;
  }

  /** Puts an input at the back of a queue, at the latest with the next {@link #flush}. */
  void add(ContextValue to, InputBatch.TimedInput timed, boolean relayed) {
    Filling row = filling.computeIfAbsent(to.id(), id -> new Filling(to));
    row.batch.add(timed);
    row.earliest = Math.min(row.earliest, timed.time);
    row.relayed += relayed ? 1 : 0;
    buffered += OVERHEAD + timed.size();
    if (row.batch.size() >= ROW_BYTES) {
      close(row);
      filling.remove(to.id());
    }
    if (buffered >= BUFFER_BYTES) {
      flush();
    }
  }

  void flush() {
    filling.values().forEach(this::close);
    filling.clear();
    sql.copy(
        "COPY context_queue (context_id, time, inputs, relayed, batch) FROM STDIN (FORMAT binary)",
        full);
    full = new CopyRows(5);
    buffered = 0;
  }

  /** The first rows of each queue that has any. */
  Map<Long, List<Entry>> heads(Collection<Long> contexts) {
    Map<Long, List<Entry>> heads = new HashMap<>();
    sql.each(
        """
        SELECT k.id, q.id, q.bytes FROM unnest(?::bigint[]) AS k (id),
          LATERAL (SELECT id, octet_length(batch) AS bytes FROM context_queue
                   WHERE context_id = k.id ORDER BY id LIMIT ?) q
        ORDER BY q.id
        """,
        row ->
            heads
                .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                .add(new Entry(row.getLong(1), row.getLong(2), row.getInt(3))),
        contexts.toArray(Long[]::new),
        MOST_ROWS);
    return heads;
  }

  /** The batches of rows, by the rows' IDs. */
  Map<Long, byte[]> read(List<Entry> entries) {
    Map<Long, byte[]> batches = new HashMap<>();
    ColumnArrays<Entry> columns = new ColumnArrays<>(entries);
    sql.each(
        """
        SELECT k.id, q.batch FROM unnest(?::bigint[], ?::bigint[]) AS k (context, id),
          LATERAL (SELECT batch FROM context_queue WHERE context_id = k.context AND id = k.id LIMIT 1) q
        """,
        row -> batches.put(row.getLong(1), row.getBytes(2)),
        columns.numbers(Entry::context),
        columns.numbers(Entry::id));
    return batches;
  }

  void delete(List<Entry> entries) {
    ColumnArrays<Entry> columns = new ColumnArrays<>(entries);
    sql.update(
        """
        DELETE FROM context_queue WHERE ctid = ANY (ARRAY (
          SELECT q.ctid FROM unnest(?::bigint[], ?::bigint[]) AS k (context, id),
            LATERAL (SELECT ctid FROM context_queue WHERE context_id = k.context AND id = k.id LIMIT 1) q))
        """,
        columns.numbers(Entry::context),
        columns.numbers(Entry::id));
  }

  private void close(Filling row) {
    full.row()
        .bigint(row.batch.to().id())
        .time(Micros.toInstant(row.earliest))
        .integer(row.batch.inputs().size())
        .integer(row.relayed)
        .bytes(row.batch.toBytes());
  }
}
