package dev.procession.ejb.delivery;

import dev.procession.ejb.store.Sql;
import java.util.SortedMap;

/** One attempt to deliver a destination's oldest messages. For one thread. */
public interface Delivery {
  /** The messages by ID, each a JSON object. */
  SortedMap<Long, String> messages();

  /** Runs in the transaction that records their arrival. */
  default void arrived(Sql sql) {}

  /** Runs in the transaction that records a failure, unless they may have arrived all the same. */
  default void refused(Sql sql) {}
}
