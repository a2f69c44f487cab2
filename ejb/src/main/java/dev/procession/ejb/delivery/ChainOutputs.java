package dev.procession.ejb.delivery;

import static java.lang.System.Logger.Level.ERROR;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.language.value.EvaluationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Events for the chains that are subscribed to their channels, within one transaction. They are
 * collected, so that statements are per flush, and only those that a chain hears are written as
 * JSON.
 */
public final class ChainOutputs {
  private static final System.Logger LOG = System.getLogger(ChainOutputs.class.getName());
  private static final int MOST_HELD = 2000;

  private final Sql sql;
  private final List<Map.Entry<String, Supplier<String>>> held = new ArrayList<>();

  public ChainOutputs(Sql sql) {
    this.sql = sql;
  }

  /** Takes what gives the event as a CloudEvent in JSON. */
  public void add(String channel, Supplier<String> event) {
    held.add(Map.entry(channel, event));
    if (held.size() == MOST_HELD) {
      flush();
    }
  }

  public void flush() {
    if (held.isEmpty()) {
      return;
    }
    ListMultimap<String, Long> destinations = ArrayListMultimap.create();
    sql.each(
        "SELECT channel, destination_id FROM chain_channel WHERE channel = ANY (?)",
        row -> destinations.put(row.getString(1), row.getLong(2)),
        (Object) held.stream().map(Map.Entry::getKey).distinct().toArray(String[]::new));
    OutboxWriter rows = new OutboxWriter(sql);
    for (Map.Entry<String, Supplier<String>> each : held) {
      try {
        if (destinations.containsKey(each.getKey())) {
          String event = each.getValue().get();
          destinations.get(each.getKey()).forEach(destination -> rows.add(destination, event));
        }
      } catch (EvaluationException | InvalidEventException e) {
        LOG.log(ERROR, "An event cannot leave through a chain: " + e.getMessage());
      }
    }
    rows.flush();
    held.clear();
  }
}
