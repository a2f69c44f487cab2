package dev.procession.ejb.delivery.alert;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.procession.ejb.delivery.Delivery;
import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A delivery to a subscription. It leaves out what the owner may not see by now and what would tell
 * the receiver nothing, and records which alerts the receiver believes. For one thread.
 */
final class AlertDelivery implements Delivery {
  private final long destination;
  private final NavigableMap<Long, String> messages = new TreeMap<>();

  /** What the receiver believes of each alert, before this delivery and once it has arrived. */
  private final Map<Long, String> before = new HashMap<>();

  private final Map<Long, String> after = new HashMap<>();

  private AlertDelivery(long destination) {
    this.destination = destination;
  }

  static Delivery begin(Sql sql, long destination, int capacity) {
    AlertDelivery delivery = new AlertDelivery(destination);
    Outbox outbox = new Outbox(sql);
    outbox.lock(destination);
    outbox.delete(destination, delivery.take(sql, outbox.oldest(destination, capacity)));
    delivery.record(sql, Maps.transformValues(delivery.after, unused -> "maybe"));
    return delivery;
  }

  @Override
  public SortedMap<Long, String> messages() {
    return messages;
  }

  @Override
  public void arrived(Sql sql) {
    record(sql, after);
  }

  @Override
  public void refused(Sql sql) {
    record(sql, Maps.filterKeys(before, after::containsKey));
  }

  /** Takes the messages that are to be sent, and returns the IDs of the others. */
  private List<Long> take(Sql sql, Map<Long, String> waiting) {
    Map<Long, AlertMessage> alerts = Map.copyOf(Maps.transformValues(waiting, AlertMessage::of));
    List<String> allowed =
        new AlertReceivers(sql)
            .allowed(
                destination, alerts.values().stream().map(AlertMessage::process).collect(toSet()));
    sql.each(
        "SELECT alert_id, believes FROM alert_receiver WHERE alert_id = ANY (?) AND destination_id = ?",
        row -> before.put(row.getLong(1), row.getString(2)),
        new ColumnArrays<>(alerts.values()).numbers(AlertMessage::id),
        destination);
    List<Long> leftOut = new ArrayList<>();
    alerts.forEach(
        (id, alert) -> {
          String belief = alert.withdrawn() ? "no" : "yes";
          if (allowed.contains(alert.process()) && !belief.equals(before.get(alert.id()))) {
            after.put(alert.id(), belief);
          } else {
            leftOut.add(id);
          }
        });
    messages.putAll(waiting);
    leftOut.forEach(messages::remove);
    return leftOut;
  }

  private void record(Sql sql, Map<Long, String> beliefs) {
    ColumnArrays<Map.Entry<Long, String>> columns = new ColumnArrays<>(beliefs.entrySet());
    sql.update(
        """
        UPDATE alert_receiver r SET believes = k.believes
        FROM unnest(?::bigint[], ?::text[]) AS k (alert_id, believes)
        WHERE r.alert_id = k.alert_id AND r.destination_id = ?
        """,
        columns.numbers(Map.Entry::getKey),
        columns.texts(Map.Entry::getValue),
        destination);
  }
}
