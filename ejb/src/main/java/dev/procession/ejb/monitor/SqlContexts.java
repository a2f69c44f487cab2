package dev.procession.ejb.monitor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import dev.procession.ejb.monitor.LoadedContext.Saving;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.CopyRows;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.monitor.Context;
import dev.procession.engine.monitor.Library;
import dev.procession.engine.monitor.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored contexts, within one transaction. */
public final class SqlContexts {
  private static final int LONGEST_TEXT = 1000;
  private static final long LAST_DUE = Micros.of(Instant.parse("9999-12-31T00:00:00Z"));

  private final Sql sql;

  /** What tells whether a copy in memory is current, and what reading it anew would take. */
  record Row(long version, long bytes) {}

  public SqlContexts(Sql sql) {
    this.sql = sql;
  }

  /** A context as it was last committed. The transaction must be a snapshot. */
  public Optional<Context> read(Library library, long id) {
    return Optional.ofNullable(load(library, List.of(id)).get(id)).map(found -> found.context);
  }

  /** Locks those that have a row. */
  Map<Long, Row> lock(Collection<Long> ids) {
    Map<Long, Row> rows = new HashMap<>();
    sql.each(
        """
        SELECT id, version, octet_length(snapshot) + journal_weight FROM context
        WHERE id = ANY (?) ORDER BY id FOR UPDATE
        """,
        row -> rows.put(row.getLong(1), new Row(row.getLong(2), row.getLong(3))),
        (Object) ids.toArray(Long[]::new));
    return rows;
  }

  /**
   * Restores each snapshot, and replays its journal. The effects are dropped, since they were
   * carried out the first time.
   */
  Map<Long, LoadedContext> load(Library library, Collection<Long> ids) {
    Map<Long, LoadedContext> contexts = new HashMap<>();
    if (ids.isEmpty()) {
      return contexts;
    }
    sql.each(
        """
        SELECT id, version, journal_weight, snapshot FROM context
        WHERE id = ANY (?) AND snapshot IS NOT NULL
        """,
        row -> {
          byte[] snapshot = row.getBytes(4);
          LoadedContext loaded = new LoadedContext(Context.restore(library, snapshot));
          loaded.version = row.getLong(2);
          loaded.journalWeight = row.getLong(3);
          loaded.snapshotBytes = snapshot.length;
          contexts.put(row.getLong(1), loaded);
        },
        (Object) ids.toArray(Long[]::new));
    sql.stream(
        "SELECT context_id, batch FROM context_journal WHERE context_id = ANY (?) ORDER BY 1, id",
        row -> {
          Context context = requireNonNull(contexts.get(row.getLong(1))).context;
          for (InputBatch.TimedInput timed : InputBatch.fromBytes(row.getBytes(2)).inputs()) {
            context.handle(timed.decode(), timed.time, effect -> {});
          }
        },
        (Object) ids.toArray(Long[]::new));
    return contexts;
  }

  /** Stores what they have consumed, and deletes those that hold nothing any more. */
  void save(List<LoadedContext> contexts) {
    long transaction = sql.number("SELECT pg_current_xact_id()::text::bigint");
    List<Long> empty = new ArrayList<>();
    List<Long> withoutJournal = new ArrayList<>();
    List<Saving> savings = new ArrayList<>();
    CopyRows journal = new CopyRows(2);
    for (LoadedContext loaded : contexts) {
      Saving saving = loaded.context.isEmpty() ? null : loaded.save(transaction);
      if (saving == null) {
        empty.add(loaded.id());
      } else {
        savings.add(saving);
      }
      if (saving == null || saving.snapshot != null) {
        withoutJournal.add(loaded.id());
      } else {
        journal.row().bigint(loaded.id()).bytes(saving.journal.toBytes());
      }
    }
    sql.update(
        """
        WITH emptied AS (DELETE FROM context WHERE id = ANY (?))
        DELETE FROM context_journal WHERE context_id = ANY (?)
        """,
        empty.toArray(Long[]::new),
        withoutJournal.toArray(Long[]::new));
    sql.copy("COPY context_journal (context_id, batch) FROM STDIN (FORMAT binary)", journal);
    write(new ColumnArrays<>(savings), transaction);
  }

  void setAside(long id, String reason) {
    sql.update(
        """
        INSERT INTO context (id, version, journal_weight, name, instance_counts, fault)
        VALUES (?, 0, 0, '', '{}', ?) ON CONFLICT (id) DO UPDATE SET fault = excluded.fault
        """,
        id,
        storable(reason));
  }

  /** The beginning of a monitor's text, as a column can hold it. */
  static String storable(String text) {
    return Ascii.truncate(text, LONGEST_TEXT, "...").replace('\0', '\uFFFD');
  }

  private void write(ColumnArrays<Saving> columns, long transaction) {
    sql.update(
        """
        INSERT INTO context AS c (version, id, journal_weight, due, name, instance_counts, snapshot)
        SELECT ?, id, weight, from_micros(due), name, instance_counts::jsonb, nullif(snapshot, '')
        FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::text[], ?::text[], ?::bytea[])
          AS k (id, weight, due, name, instance_counts, snapshot)
        ON CONFLICT (id) DO UPDATE
        SET version = excluded.version, journal_weight = excluded.journal_weight, due = excluded.due,
            name = excluded.name, instance_counts = excluded.instance_counts,
            snapshot = coalesce(excluded.snapshot, c.snapshot)
        """,
        transaction,
        columns.numbers(each -> each.loaded.id()),
        columns.numbers(each -> each.loaded.journalWeight),
        columns.times(each -> due(each.loaded.context)),
        columns.texts(each -> storable(each.loaded.context.self().name())),
        columns.texts(each -> instanceCounts(each.loaded.context)),
        columns.bytes(each -> each.snapshot == null ? new byte[0] : each.snapshot));
  }

  private static @Nullable Instant due(Context context) {
    long due = context.nextDue();
    return due > LAST_DUE ? null : Micros.toInstant(Math.max(0, due));
  }

  private static String instanceCounts(Context context) {
    ObjectNode counts = JsonNodeFactory.instance.objectNode();
    context.instanceCounts().forEach(counts::put);
    return counts.toString();
  }
}
