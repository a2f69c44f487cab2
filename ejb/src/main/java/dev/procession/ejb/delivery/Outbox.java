package dev.procession.ejb.delivery;

import com.google.common.base.Ascii;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.field.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;

/** The destinations and their waiting messages, within one transaction. */
public record Outbox(Sql sql) {
  /** With the waits below, some two hours of trying. */
  private static final int MOST_FAILURES = 20;

  private static final int LONGEST_WAIT_SECONDS = 600;
  private static final int LONGEST_WAIT_SECONDS_WITHOUT_END = 15;

  private static final int LONGEST_REASON = 500;
  private static final long MOST_CHARACTERS = 8 << 20;

  /** A destination whose turn it is. */
  record Due(long destination, String kind, String address, int pause) {}

  /** Returns the ID of a new destination. */
  public long add(String kind, String address, int pauseSeconds) {
    return sql.number(
        "INSERT INTO destination (kind, address, pause) VALUES (?, ?, ?) RETURNING id",
        kind,
        address,
        pauseSeconds);
  }

  /** Deletes a destination, with all that waits for it. */
  public void remove(long destination) {
    sql.update("DELETE FROM destination WHERE id = ?", destination);
    discard(destination);
  }

  /** Deletes all that waits for a destination. */
  public void discard(long destination) {
    sql.update(
        "UPDATE destination SET next_try = now(), failures = 0, last_failure = NULL WHERE id = ?",
        destination);
    sql.update("DELETE FROM outbox WHERE destination_id = ?", destination);
  }

  /** Tries at once, also what was set aside. The last failure goes, since another try decides. */
  public void retry(long destination) {
    sql.update(
        """
        UPDATE destination d SET next_try = now(), failures = 0, last_failure = NULL
        WHERE id = ? AND (last_failure IS NOT NULL
          OR EXISTS (SELECT FROM outbox WHERE destination_id = d.id AND set_aside OFFSET 0))
        """,
        destination);
    sql.update(
        "UPDATE outbox SET set_aside = false WHERE destination_id = ? AND set_aside", destination);
  }

  /**
   * The destinations whose turn it is, other than those that a delivery is under way to.
   *
   * @param inReach for some kinds, the only addresses to take
   */
  List<Due> due(List<Long> underWay, Map<String, List<String>> inReach, int most) {
    return sql.list(
        """
        SELECT id, kind, address, pause FROM destination d
        WHERE next_try <= now() AND id <> ALL (?)
          AND (kind <> ALL (?) OR kind || ' ' || address = ANY (?))
          AND EXISTS (SELECT FROM outbox WHERE destination_id = d.id AND NOT set_aside OFFSET 0)
        ORDER BY next_try LIMIT ?
        """,
        row -> new Due(row.getLong(1), row.getString(2), row.getString(3), row.getInt(4)),
        underWay.toArray(Long[]::new),
        inReach.keySet().toArray(String[]::new),
        inReach.entrySet().stream()
            .flatMap(kind -> kind.getValue().stream().map(address -> kind.getKey() + " " + address))
            .toArray(String[]::new),
        most);
  }

  /** Takes the lock under which the outcome of a delivery is recorded. */
  public void lock(long destination) {
    sql.each("SELECT FROM destination WHERE id = ? FOR NO KEY UPDATE", row -> {}, destination);
  }

  /** The oldest messages of a destination, by ID. */
  public SortedMap<Long, String> oldest(long destination, int most) {
    SortedMap<Long, String> messages = new TreeMap<>();
    LongAdder characters = new LongAdder();
    sql.streamWhile(
        "SELECT id, message FROM outbox WHERE destination_id = ? AND NOT set_aside ORDER BY id LIMIT ?",
        row -> {
          String message = row.getString(2);
          messages.put(row.getLong(1), message);
          characters.add(message.length());
          return characters.sum() < MOST_CHARACTERS;
        },
        destination,
        most);
    return messages;
  }

  void delivered(long destination, List<Long> messages) {
    sql.update(
        """
        UPDATE destination
        SET failures = 0, last_failure = NULL, delivered = now(),
            next_try = now() + pause * interval '1 second'
        WHERE id = ?
        """,
        destination);
    delete(destination, messages);
  }

  /** Deletes messages that wait. */
  public void delete(long destination, List<Long> messages) {
    sql.update(
        "DELETE FROM outbox WHERE destination_id = ? AND NOT set_aside AND id = ANY (?)",
        destination,
        messages.toArray(Long[]::new));
  }

  /**
   * Waits twice as long as the last time, and in the end sets the messages aside, unless told not
   * to.
   */
  void failed(long destination, Set<Long> messages, String reason, boolean neverGiveUp) {
    boolean givenUp =
        sql.first(
                """
                UPDATE destination
                SET failures = (failures + 1) % ?, last_failure = ?,
                    next_try = now() + least(?, 2 ^ failures) * interval '1 second'
                WHERE id = ? RETURNING failures = 0
                """,
                row -> row.getBoolean(1),
                MOST_FAILURES,
                Spelling.storable(Ascii.truncate(reason, LONGEST_REASON, "...")),
                neverGiveUp ? LONGEST_WAIT_SECONDS_WITHOUT_END : LONGEST_WAIT_SECONDS,
                destination)
            .orElse(false);
    if (givenUp && !neverGiveUp) {
      sql.update(
          "UPDATE outbox SET set_aside = true WHERE destination_id = ? AND id = ANY (?)",
          destination,
          messages.toArray(Long[]::new));
    }
  }
}
