package dev.procession.ejb.log;

import static java.util.stream.Collectors.toSet;

import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.event.Chunk;
import dev.procession.engine.event.LoggedEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/** Takes duplicates out of the log, within one transaction that holds their process's row. */
public record Duplicates(Sql sql, int processId) {
  /** A chunk, and the events that stay in it. */
  private record Rewritten(Chunk.Head head, List<LoggedEvent> kept) {}

  /** Takes positions by instance, and counts those that were still there. */
  public void drop(Map<String, List<Long>> positions) {
    List<Map.Entry<String, Long>> places = new ArrayList<>();
    positions.forEach(
        (instance, each) -> each.forEach(position -> places.add(Map.entry(instance, position))));
    Set<Long> unwanted = places.stream().map(Map.Entry::getValue).collect(toSet());
    ColumnArrays<Map.Entry<String, Long>> columns = new ColumnArrays<>(places);
    List<Rewritten> chunks = new ArrayList<>();
    LongAdder dropped = new LongAdder();
    sql.stream(
        """
        SELECT instance, position, received, content FROM event WHERE ctid = ANY (ARRAY (
          SELECT e.ctid FROM unnest(?::text[], ?::bigint[]) AS d (instance, position),
            LATERAL (SELECT ctid FROM event
                     WHERE process_id = ? AND instance = d.instance AND position <= d.position
                     ORDER BY position DESC LIMIT 1) e))
        """,
        row -> {
          Chunk.Head head = EventLog.head(row);
          List<LoggedEvent> events = new ArrayList<>();
          Chunk.read("", head, row.getBytes(4), events::add);
          List<LoggedEvent> kept =
              events.stream().filter(event -> !unwanted.contains(event.position())).toList();
          dropped.add(events.size() - kept.size());
          chunks.add(new Rewritten(head, kept));
        },
        columns.texts(Map.Entry::getKey),
        columns.numbers(Map.Entry::getValue),
        processId);
    write(new ColumnArrays<>(chunks), dropped.sum());
  }

  private void write(ColumnArrays<Rewritten> chunks, long dropped) {
    sql.update(
        """
        WITH k AS (
          SELECT e.ctid AS place, c.events, c.content
          FROM unnest(?::text[], ?::bigint[], ?::bigint[], ?::bytea[])
              AS c (instance, position, events, content),
            LATERAL (SELECT ctid FROM event
                     WHERE process_id = ? AND instance = c.instance AND position = c.position LIMIT 1) e),
        emptied AS (DELETE FROM event WHERE ctid = ANY (ARRAY (SELECT place FROM k WHERE events = 0))),
        thinned AS (
          UPDATE event e SET events = k.events, content = k.content FROM k
          WHERE e.ctid = k.place AND k.events > 0)
        INSERT INTO duplicate_count AS c VALUES (?, ?)
        ON CONFLICT (process_id) DO UPDATE SET count = c.count + excluded.count
        """,
        chunks.texts(chunk -> chunk.head.instance()),
        chunks.numbers(chunk -> chunk.head.position()),
        chunks.numbers(chunk -> chunk.kept.size()),
        chunks.bytes(chunk -> Chunk.write(chunk.head, chunk.kept)),
        processId,
        processId,
        dropped);
  }
}
