package dev.procession.ejb.intake.jms;

import com.google.common.collect.Comparators;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * How far one consumer has come in a queue, by the times at which messages were sent. A consumer
 * gets its share in the queue's order, so the least of all consumers' horizons is the queue's. That
 * order breaks when a consumer comes or goes: older messages then follow those already under way,
 * and the horizon is unknown until they must have arrived. For one thread.
 */
final class ConsumerWatermark {
  /** Twice what a consumer buffers. */
  private static final long DOUBTFUL_BYTES = 2 << 20;

  /** So few are all in the broker's memory, from where it would have delivered this one's share. */
  private static final int FEW_MESSAGES = 5000;

  /** After so many, what the broker still counts is not for this one, such as a delayed message. */
  private static final int MOST_EMPTY_RECEIVES = 50;

  /** All that was sent before this time is in the batch or durable. */
  private Instant takenUpTo = Instant.EPOCH;

  private Instant storedUpTo = Instant.EPOCH;
  private Instant furthest = Instant.EPOCH;

  /** Whether {@link #takenUpTo} rests on getting nothing while others had messages. */
  private boolean guessed;

  private int consumers;
  private long doubtfulBytes;
  private long emptyReceives;

  /**
   * What one round of receiving gave.
   *
   * @param stamps the messages' timestamps, or the epoch for one that has none
   * @param begun before the first receive
   * @param ended after the last, and before the broker was asked for the census
   */
  record Haul(List<Instant> stamps, long bytes, Instant begun, Instant ended) {}

  /** Returns for each message the time at which it counts as sent. */
  List<Instant> take(Haul haul, QueueCounts census) {
    boolean moved = consumers != 0 && consumers != census.consumers();
    consumers = census.consumers();
    if (moved || (guessed && !haul.stamps.isEmpty())) {
      takenUpTo = Instant.EPOCH;
      guessed = false;
    }
    List<Instant> sent = follow(haul.stamps, moved || doubtfulBytes > 0);
    doubtfulBytes = moved ? DOUBTFUL_BYTES : doubtfulBytes - haul.bytes;
    emptyReceives = sent.isEmpty() && !moved ? emptyReceives + 1 : 0;

    // An empty receive proves nothing while a broker reads pages from its disk.
    boolean drained = census.messages() <= sent.size();
    boolean othersHaveAll = consumers > 1 && census.messages() <= FEW_MESSAGES;
    if (drained || emptyReceives > (othersHaveAll ? 0 : MOST_EMPTY_RECEIVES)) {
      takenUpTo = drained ? haul.ended : haul.begun;
      guessed = !drained && consumers > 1;
      doubtfulBytes = 0;
    }
    return sent;
  }

  /** The batch is durable. */
  void stored() {
    storedUpTo = takenUpTo;
    furthest = Comparators.max(furthest, takenUpTo);
  }

  /** The connection is gone, and with it the batch. Other consumers may get that now. */
  void lost() {
    takenUpTo = storedUpTo;
    emptyReceives = 0;
    consumers = consumers > 1 ? -1 : consumers;
  }

  /** All that was sent to this consumer before this time is durable. */
  Instant storedUpTo() {
    return storedUpTo;
  }

  private List<Instant> follow(List<Instant> stamps, boolean inDoubt) {
    List<Instant> sent = new ArrayList<>(stamps.size());
    for (Instant stamp : stamps) {
      takenUpTo = inDoubt ? takenUpTo : Comparators.max(takenUpTo, stamp);
      storedUpTo = sent.isEmpty() ? takenUpTo : storedUpTo;
      sent.add(Comparators.max(takenUpTo, stamp.equals(Instant.EPOCH) ? furthest : stamp));
    }
    return sent;
  }
}
