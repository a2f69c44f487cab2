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

  /** Restores each snapshot, and replays its journal. The effects of that were had before. */
  Map<Long, LoadedContext> load(Library library, Collection<Long> ids) {
    Map<Long, LoadedContext> residents = new HashMap<>();
    if (ids.isEmpty()) {
      return residents;
    }
    sql.each(
        """
        SELECT id, version, journal_weight, snapshot FROM context
        WHERE id = ANY (?) AND snapshot IS NOT NULL
        """,
        row -> {
          byte[] snapshot = row.getBytes(4);
          LoadedContext resident = new LoadedContext(Context.restore(library, snapshot));
          resident.version = row.getLong(2);
          resident.journalWeight = row.getLong(3);
          resident.snapshotBytes = snapshot.length;
          residents.put(row.getLong(1), resident);
        },
        (Object) ids.toArray(Long[]::new));
    sql.stream(
        "SELECT context_id, parcel FROM context_journal WHERE context_id = ANY (?) ORDER BY 1, id",
        row -> {
          Context context = requireNonNull(residents.get(row.getLong(1))).context;
          for (InputBatch.Letter letter : InputBatch.fromBytes(row.getBytes(2)).letters()) {
            context.handle(letter.open(), letter.time, effect -> {});
          }
        },
        (Object) ids.toArray(Long[]::new));
    return residents;
  }

  /** Stores what they have consumed, and deletes those that hold nothing any more. */
  void save(List<LoadedContext> residents) {
    long transaction = sql.number("SELECT pg_current_xact_id()::text::bigint");
    List<Long> empty = new ArrayList<>();
    List<Long> withoutJournal = new ArrayList<>();
    List<Saving> savings = new ArrayList<>();
    CopyRows journal = new CopyRows(2);
    for (LoadedContext resident : residents) {
      Saving saving = resident.context.isEmpty() ? null : resident.save(transaction);
      if (saving == null) {
        empty.add(resident.id());
      } else {
        savings.add(saving);
      }
      if (saving == null || saving.snapshot != null) {
        withoutJournal.add(resident.id());
      } else {
        journal.row().bigint(resident.id()).bytes(saving.journal.toBytes());
      }
    }
    sql.update(
        """
        WITH emptied AS (DELETE FROM context WHERE id = ANY (?))
        DELETE FROM context_journal WHERE context_id = ANY (?)
        """,
        empty.toArray(Long[]::new),
        withoutJournal.toArray(Long[]::new));
    sql.copy("COPY context_journal (context_id, parcel) FROM STDIN (FORMAT binary)", journal);
    write(new ColumnArrays<>(savings), transaction);
  }

  void setAside(long id, String reason) {
    sql.update(
        """
        INSERT INTO context (id, version, journal_weight, name, census, fault)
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
        INSERT INTO context AS c (version, id, journal_weight, due, name, census, snapshot)
        SELECT ?, id, weight, from_micros(due), name, census::jsonb, nullif(snapshot, '')
        FROM unnest(?::bigint[], ?::bigint[], ?::bigint[], ?::text[], ?::text[], ?::bytea[])
          AS k (id, weight, due, name, census, snapshot)
        ON CONFLICT (id) DO UPDATE
        SET version = excluded.version, journal_weight = excluded.journal_weight, due = excluded.due,
            name = excluded.name, census = excluded.census,
            snapshot = coalesce(excluded.snapshot, c.snapshot)
        """,
        transaction,
        columns.numbers(each -> each.resident.id()),
        columns.numbers(each -> each.resident.journalWeight),
        columns.times(each -> due(each.resident.context)),
        columns.texts(each -> storable(each.resident.context.self().name())),
        columns.texts(each -> census(each.resident.context)),
        columns.bytes(each -> each.snapshot == null ? new byte[0] : each.snapshot));
  }

  private static @Nullable Instant due(Context context) {
    long due = context.nextDue();
    return due > LAST_DUE ? null : Micros.toInstant(Math.max(0, due));
  }

  private static String census(Context context) {
    ObjectNode counts = JsonNodeFactory.instance.objectNode();
    context.census().forEach(counts::put);
    return counts.toString();
  }
}
