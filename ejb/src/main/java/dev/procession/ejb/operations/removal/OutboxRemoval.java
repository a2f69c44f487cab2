package dev.procession.ejb.operations.removal;

import static java.util.Comparator.comparingInt;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Addressee;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds and deletes messages in the outbox, within one transaction. It has no index for this, so it
 * reads them all, and must not hold a process's row meanwhile.
 */
record OutboxRemoval(Sql sql) {
  private static final Splitter WORDS = Splitter.onPattern("[^A-Za-z0-9]");
  private static final int ROWS_A_STATEMENT = 10_000;

  private record Row(long destination, long id) {}

  /** No message that the outbox has had so far has a higher ID. */
  long lastWaiting() {
    return sql.number("SELECT last_value FROM outbox_id_seq");
  }

  /**
   * Deletes the wanted messages that wait to be sent, up to an ID, and returns how many they were.
   */
  int deleteWaiting(String name, Predicate<Addressee> wanted, long upTo) {
    List<Row> rows = new ArrayList<>();
    sql.stream(
        "SELECT destination_id, id, message FROM outbox WHERE strpos(message, ?) > 0 AND id <= ?",
        row -> {
          if (wanted.test(Addressee.of(row.getString(3)))) {
            rows.add(new Row(row.getLong(1), row.getLong(2)));
          }
        },
        plainPart(name),
        upTo);
    int deleted = 0;
    for (List<Row> part : Lists.partition(rows, ROWS_A_STATEMENT)) {
      deleted +=
          sql.update(
              """
              DELETE FROM outbox o USING unnest(?::bigint[], ?::bigint[]) AS k (destination, id)
              WHERE o.destination_id = k.destination AND o.set_aside IN (false, true) AND o.id = k.id
              """,
              part.stream().mapToLong(Row::destination).toArray(),
              part.stream().mapToLong(Row::id).toArray());
    }
    return deleted;
  }

  /** The longest part of a name that no writer of JSON escapes. */
  static String plainPart(String name) {
    return WORDS.splitToStream(name).max(comparingInt(String::length)).orElseThrow();
  }
}
