package dev.procession.ejb.monitor;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The subscribers of some channels, read at once, with the changes that are yet to be written. */
final class Subscribers {
  private final Sql sql;
  private final Map<String, Set<ContextValue>> byChannel = new HashMap<>();
  private final Map<Subscription, Boolean> changes = new LinkedHashMap<>();

  private record Subscription(String channel, ContextValue context) {}

  Subscribers(Sql sql, Collection<String> channels) {
    this.sql = sql;
    List<String> names = List.copyOf(channels);
    if (!names.isEmpty()) {
      sql.each(
          """
          SELECT k.n, s.context FROM unnest(?::bytea[]) WITH ORDINALITY AS k (channel, n),
            LATERAL (SELECT context FROM subscription WHERE channel = k.channel OFFSET 0) s
          """,
          row ->
              of(names.get(row.getInt(1) - 1))
                  .add(ContextValue.read(new StateReader(row.getBytes(2)))),
          (Object) new ColumnArrays<>(names).bytes(name -> hash(name).asBytes()));
    }
  }

  /** Stored, so it must never change. */
  static HashCode hash(String text) {
    return Hashing.murmur3_128().hashUnencodedChars(text);
  }

  /** Whole only for the channels that were read. */
  Set<ContextValue> of(String channel) {
    return byChannel.computeIfAbsent(channel, unused -> new LinkedHashSet<>(2));
  }

  void change(String channel, ContextValue context, boolean subscribed) {
    changes.put(new Subscription(channel, context), subscribed);
    if (subscribed) {
      of(channel).add(context);
    } else {
      of(channel).remove(context);
    }
  }

  void write() {
    if (changes.isEmpty()) {
      return;
    }
    ColumnArrays<Map.Entry<Subscription, Boolean>> columns = new ColumnArrays<>(changes.entrySet());
    sql.update(
        """
        WITH k AS (
          SELECT * FROM unnest(?::bytea[], ?::bigint[], ?::bytea[], ?::bigint[])
            AS k (channel, id, context, subscribed)),
        removed AS (
          DELETE FROM subscription WHERE ctid = ANY (ARRAY (
            SELECT s.ctid FROM k, LATERAL (
              SELECT ctid FROM subscription WHERE channel = k.channel AND context_id = k.id LIMIT 1) s
            WHERE subscribed = 0)))
        INSERT INTO subscription (channel, context_id, context)
        SELECT channel, id, context FROM k WHERE subscribed = 1 ON CONFLICT DO NOTHING
        """,
        columns.bytes(each -> hash(each.getKey().channel()).asBytes()),
        columns.numbers(each -> each.getKey().context().id()),
        columns.bytes(each -> bytes(each.getKey().context())),
        columns.numbers(each -> each.getValue() ? 1 : 0));
  }

  private static byte[] bytes(ContextValue context) {
    StateWriter out = new StateWriter();
    context.write(out);
    return out.toBytes();
  }
}
