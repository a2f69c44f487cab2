package dev.procession.ejb.monitor;

import com.google.common.collect.Comparators;
import dev.procession.ejb.node.SqlNodes;
import dev.procession.ejb.store.CopyRows;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts the outside events that several nodes take into one order for the contexts, within one
 * transaction. Otherwise a fast node would move a context's clock past a timeout while a slow one
 * holds the awaited event.
 */
public record NodeMerge(Sql sql) {
  private static final int PAGE = 5000;

  /** An event, with the input that it is for a context. */
  record SentEvent(String channel, @Nullable String group, Instant sent, Input input) {
    private long sender() {
      return group == null ? 0 : Subscribers.hash(group).asLong();
    }
  }

  /**
   * Gives events to the subscribers of their channels. They wait here first where there are other
   * nodes, or events from when there were.
   */
  void publish(List<SentEvent> arrivals) {
    if (arrivals.isEmpty()) {
      return;
    }
    if (new SqlNodes(sql).hasOtherNodes() || latest().isPresent()) {
      add(arrivals);
    } else {
      InputRouter router = new InputRouter(sql);
      arrivals.forEach(each -> router.publish(each.channel, Micros.of(each.sent), each.input));
      router.flush();
    }
  }

  /** The time of the last event that waits. */
  public Optional<Instant> latest() {
    return sql.first(
        "SELECT time FROM merging ORDER BY time DESC LIMIT 1", row -> Sql.time(row, 1));
  }

  /**
   * Within a message group times never fall, so a group that has moved here from another node keeps
   * its order whatever the two nodes' clocks read.
   */
  private void add(List<SentEvent> arrivals) {
    Map<Long, Instant> latest = latestOfSenders(arrivals);
    CopyRows rows = new CopyRows(4);
    for (SentEvent arrival : arrivals) {
      long sender = arrival.sender();
      Instant sent = arrival.sent;
      rows.row().time(sender == 0 ? sent : latest.merge(sender, sent, Comparators::max));
      rows.bigint(sender).text(arrival.channel).bytes(arrival.input.toBytes());
    }
    sql.copy("COPY merging (time, sender, channel, input) FROM STDIN (FORMAT binary)", rows);
  }

  /**
   * Gives a page of the events that were sent up to a time to their subscribers.
   *
   * @return the time before which none is left
   */
  public Instant release(Instant upTo) {
    InputRouter router = new InputRouter(sql);
    List<Instant> times = new ArrayList<>();
    sql.stream(
        """
        WITH released AS (
          DELETE FROM merging WHERE ctid = ANY (ARRAY (
            SELECT ctid FROM merging WHERE time <= ? ORDER BY time, id LIMIT ?))
          RETURNING time, id, channel, input)
        SELECT time, channel, input FROM released ORDER BY time, id
        """,
        row -> {
          Instant time = Sql.time(row, 1);
          times.add(time);
          router.publish(row.getString(2), Micros.of(time), Input.fromBytes(row.getBytes(3)));
        },
        upTo,
        PAGE);
    router.flush();
    return times.size() < PAGE ? upTo : times.get(PAGE - 1);
  }

  private Map<Long, Instant> latestOfSenders(List<SentEvent> arrivals) {
    Map<Long, Instant> latest = new HashMap<>();
    sql.each(
        """
        SELECT k.sender, m.time FROM unnest(?::bigint[]) AS k (sender),
          LATERAL (SELECT time FROM merging WHERE sender = k.sender AND sender <> 0
                   ORDER BY time DESC LIMIT 1) m
        """,
        row -> latest.put(row.getLong(1), Sql.time(row, 2)),
        (Object) arrivals.stream().map(SentEvent::sender).distinct().toArray(Long[]::new));
    return latest;
  }
}
