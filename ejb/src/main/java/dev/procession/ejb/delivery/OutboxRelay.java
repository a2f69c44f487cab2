package dev.procession.ejb.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.node.Retry;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.io.IOException;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/**
 * Delivers the outbox, at least once and in order for each destination. Each delivery has a thread
 * of its own, so that a dead destination holds up no other. For one loop, on the node that leads.
 */
@Dependent
public class OutboxRelay {
  private static final Logger LOG = System.getLogger(OutboxRelay.class.getName());
  private static final Duration REST = Duration.ofMillis(250);
  private static final Duration STOP_TIME = Duration.ofSeconds(3);
  private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);
  private static final int MOST_AT_ONCE = 128;
  private static final Delivery NOTHING = TreeMap::new;

  private final Database database;
  private final Nodes nodes;
  private final Map<String, Deliverer> deliverers = new HashMap<>();
  private final Set<Long> underWay = ConcurrentHashMap.newKeySet();
  private volatile boolean stopping;

  @Inject
  OutboxRelay(Database database, Nodes nodes, Instance<Deliverer> all) {
    this(database, nodes, all.stream().toList());
  }

  OutboxRelay(Database database, Nodes nodes, List<Deliverer> all) {
    this.database = database;
    this.nodes = nodes;
    all.forEach(deliverer -> deliverers.put(deliverer.kind(), deliverer));
  }

  /** Begins the deliveries that are due, and says how long to rest. */
  public Duration step(ThreadFactory threads) {
    Map<String, List<String>> inReach = new HashMap<>();
    deliverers.forEach(
        (kind, deliverer) ->
            deliverer.inReach().ifPresent(addresses -> inReach.put(kind, addresses)));
    List<Long> held = List.copyOf(underWay);
    for (Outbox.Due due :
        database.call(sql -> new Outbox(sql).due(held, inReach, MOST_AT_ONCE - held.size()))) {
      Thread thread = threads.newThread(() -> run(due));
      thread.setName("procession-delivery-" + due.destination());
      underWay.add(due.destination());
      thread.start();
    }
    return REST;
  }

  /**
   * Gives the deliveries under way a moment to finish, so that the next start does not repeat them.
   */
  public void stop() {
    stopping = true;
    Retry.upTo(STOP_TIME).until(underWay::isEmpty);
  }

  /** Records a delivery, and waits out an outage so that it is not made again. */
  public static void record(Database database, Consumer<Sql> work) {
    Retry.upTo(LONGEST_OUTAGE)
        .duringOutage(
            "A delivery",
            () -> {
              database.run(work);
              return true;
            });
  }

  private void run(Outbox.Due due) {
    try {
      Deliverer deliverer = requireNonNull(deliverers.get(due.kind()));
      for (boolean more = true; more; ) {
        more =
            deliver(due, deliverer)
                && !stopping
                && due.pause() == 0
                && underWay.size() < MOST_AT_ONCE;
      }

    } catch (UnavailableException e) {
      LOG.log(Logger.Level.DEBUG, "A delivery will be repeated when the database is back", e);
    } finally {
      underWay.remove(due.destination());
    }
  }

  /** Returns whether any message was delivered. */
  private boolean deliver(Outbox.Due due, Deliverer deliverer) {
    long destination = due.destination();
    Delivery delivery =
        database.call(sql -> nodes.holdLead(sql) ? deliverer.begin(sql, destination) : NOTHING);
    SortedMap<Long, String> messages = delivery.messages();
    int count;
    try {
      count =
          messages.isEmpty() ? 0 : deliverer.deliver(due.address(), List.copyOf(messages.values()));
    } catch (IOException | RuntimeException | LinkageError | StackOverflowError e) {
      String reason = requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
      // A webhook's address may hold a secret, so the log has only its number.
      Object name = deliverer.neverGivesUp() ? due.address() : destination;
      LOG.log(Logger.Level.WARNING, "No delivery to %s %s: %s".formatted(due.kind(), name, reason));
      database.run(
          sql -> {
            new Outbox(sql)
                .failed(destination, messages.keySet(), reason, deliverer.neverGivesUp());
            if (!(e instanceof UnansweredException)) {
              delivery.refused(sql);
            }
          });
      return false;
    }
    if (count > 0) {
      List<Long> done = messages.keySet().stream().limit(count).toList();
      record(
          database,
          sql -> {
            new Outbox(sql).delivered(destination, done);
            delivery.arrived(sql);
          });
    }
    return count > 0;
  }
}
