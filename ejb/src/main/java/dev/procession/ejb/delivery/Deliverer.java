package dev.procession.ejb.delivery;

import dev.procession.ejb.store.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Takes messages to one kind of destination. Any thread may call it. */
public interface Deliverer {
  /** The name of that kind, which is stored. */
  String kind();

  /** How many messages one delivery may hold. */
  int capacity();

  /** Takes what a destination is to be sent next. That may be nothing. */
  default Delivery begin(Sql sql, long destination) {
    SortedMap<Long, String> messages = new Outbox(sql).oldest(destination, capacity());
    return () -> messages;
  }

  /**
   * Delivers the first of some messages, and returns how many.
   *
   * @param messages each a JSON object
   * @throws IOException with a reason for the operator; all of them come again. It is an {@link
   *     UnansweredException} if they may have arrived.
   */
  int deliver(String address, List<String> messages) throws IOException;

  /**
   * Whether failed messages come again for ever, and soon, in place of being set aside in the end.
   */
  default boolean neverGivesUp() {
    return false;
  }

  /** The only addresses that this node can deliver to now, or nothing for all. */
  default Optional<List<String>> inReach() {
    return Optional.empty();
  }
}
