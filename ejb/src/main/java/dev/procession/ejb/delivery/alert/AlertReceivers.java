package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.store.Sql;
import java.util.Collection;
import java.util.List;

/**
 * Puts alerts and their withdrawals into the outbox, within one transaction. At most one message
 * about an alert waits for each receiver, and it says how the alert stands.
 *
 * <p>An alert is raised for two webhooks, of which one is down, and then withdrawn. The first
 * believes it, so it gets a withdrawal. The second has its waiting message deleted, and hears
 * nothing.
 */
record AlertReceivers(Sql sql) {
  /**
   * Whether the subscription's owner {@code u} may have alerts of {@code p.name} sent to {@code d}.
   */
  private static final String ALLOWED =
      """
      u.role <> 'producer' AND (u.role = 'admin' OR d.kind <> 'webhook')
        AND (u.processes IS NULL OR p.name = ANY (u.processes))
      """;

  /** A trigger that a new model leaves with no {@code alert} has none, though it still fires. */
  private static final String STANDS = "(a.status <> 'withdrawn' AND a.message IS NOT NULL)";

  private static final String FIELDS =
      """
      'id', a.id, 'process', p.name, 'instance', nullif(a.instance, ''), 'trigger', a.trigger,
      'time', to_char(a.time AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
      'message', coalesce(a.message, a.trigger)
      """;

  /** Takes the rest of a query that joins alerts with their subscriptions {@code s}. */
  private static final String QUEUE =
      """
      WITH queued AS (
        INSERT INTO outbox (destination_id, message)
        SELECT s.destination_id,
          CASE WHEN %1$s THEN json_build_object(%2$s) ELSE json_build_object(%2$s, 'withdrawn', true) END
        FROM alert a JOIN process p ON p.id = a.process_id %3$s
        ORDER BY a.time, a.id
        RETURNING destination_id, id, message)
      INSERT INTO alert_receiver (alert_id, destination_id, message_id)
      SELECT (message::json ->> 'id')::bigint, destination_id, id FROM queued
      ON CONFLICT (alert_id, destination_id) DO UPDATE SET message_id = excluded.message_id
      """;

  /** Sends new alerts to each subscriber who may see them. */
  void announce(Collection<Long> alerts) {
    if (!alerts.isEmpty()) {
      queue(
          """
          JOIN alert_subscription s ON p.name = coalesce(s.process, p.name)
          JOIN destination d ON d.id = s.destination_id JOIN user_account u ON u.name = s.owner
          WHERE a.id = ANY (?) AND a.message IS NOT NULL AND
          """
              + ALLOWED,
          alerts.toArray(Long[]::new));
    }
  }

  /** Brings their receivers up to date with alerts that were withdrawn, came back or changed. */
  void correct(Collection<Long> alerts) {
    Object ids = alerts.toArray(Long[]::new);
    if (alerts.isEmpty() || !lockDestinations(ids)) {
      return;
    }
    sql.update(
        """
        DELETE FROM outbox o USING alert_receiver r
        WHERE r.alert_id = ANY (?) AND o.destination_id = r.destination_id
          AND o.set_aside IN (false, true) AND o.id = r.message_id
        """,
        ids);
    queue(
        """
        JOIN alert_receiver r ON r.alert_id = a.id
        JOIN alert_subscription s ON s.destination_id = r.destination_id
        WHERE a.id = ANY (?) AND p.name IS NOT NULL
          AND r.believes <> CASE WHEN %s THEN 'yes' ELSE 'no' END
        """
            .formatted(STANDS),
        ids);
  }

  /** Those of some processes whose alerts a subscription may be sent now. */
  List<String> allowed(long destination, Collection<String> processes) {
    return sql.list(
        """
        SELECT p.name FROM unnest(?::text[]) AS p (name), alert_subscription s
          JOIN destination d ON d.id = s.destination_id JOIN user_account u ON u.name = s.owner
        WHERE d.id = ? AND
        """
            + ALLOWED,
        row -> row.getString(1),
        processes.toArray(String[]::new),
        destination);
  }

  /** Keeps a delivery from beginning or ending meanwhile. Returns whether there are any. */
  private boolean lockDestinations(Object alerts) {
    return !sql.list(
            """
            SELECT id FROM destination
            WHERE id IN (SELECT destination_id FROM alert_receiver WHERE alert_id = ANY (?))
            ORDER BY id FOR NO KEY UPDATE
            """,
            row -> row.getLong(1),
            alerts)
        .isEmpty();
  }

  private void queue(String receivers, Object alerts) {
    sql.update(QUEUE.formatted(STANDS, FIELDS, receivers), alerts);
  }
}
