package dev.procession.ejb.intake.jms;

import com.google.common.collect.Comparators;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The time before which all that was sent to one consumer of a queue is stored, judged by the
 * messages' timestamps. A consumer gets its share in the queue's order, so the earliest of all
 * consumers' times holds for the queue. That order breaks when a consumer comes or goes: older
 * messages then follow those already under way, and the time is unknown until they must have
 * arrived. For one thread.
 */
final class ConsumerWatermark {
  /** Twice what a consumer buffers. */
  private static final long DOUBTFUL_BYTES = 2 << 20;

  /**
   * The broker keeps a queue this short in memory, so an empty receive shows that none of its
   * messages is for this consumer.
   */
  private static final int FEW_MESSAGES = 5000;

  /**
   * After this many empty receives in a row, the queue's messages are taken to be delayed, or for
   * other consumers.
   */
  private static final int MOST_EMPTY_RECEIVES = 50;

  /** All that was sent before this time is in the batch or durable. */
  private Instant takenUpTo = Instant.EPOCH;

  private Instant storedUpTo = Instant.EPOCH;
  private Instant furthest = Instant.EPOCH;

  /** Whether {@link #takenUpTo} rests on an empty receive while other consumers had messages. */
  private boolean guessed;

  private int consumers;
  private long doubtfulBytes;
  private long emptyReceives;

  /**
   * What one round of receiving gave.
   *
   * @param stamps the messages' timestamps, or the epoch for one that has none
   * @param begun before the first receive
   * @param ended after the last, and before the broker was asked for the counts
   */
  record ReceivedBatch(List<Instant> stamps, long bytes, Instant begun, Instant ended) {}

  /** Returns for each message the time at which it counts as sent. */
  List<Instant> take(ReceivedBatch received, QueueCounts counts) {
    boolean moved = consumers != 0 && consumers != counts.consumers();
    consumers = counts.consumers();
    if (moved || (guessed && !received.stamps.isEmpty())) {
      takenUpTo = Instant.EPOCH;
      guessed = false;
    }
    List<Instant> sent = sendTimes(received.stamps, moved || doubtfulBytes > 0);
    doubtfulBytes = moved ? DOUBTFUL_BYTES : doubtfulBytes - received.bytes;
    emptyReceives = sent.isEmpty() && !moved ? emptyReceives + 1 : 0;

    // An empty receive proves nothing while a broker reads pages from its disk.
    boolean drained = counts.messages() <= sent.size();
    boolean othersHaveAll = consumers > 1 && counts.messages() <= FEW_MESSAGES;
    if (drained || emptyReceives > (othersHaveAll ? 0 : MOST_EMPTY_RECEIVES)) {
      takenUpTo = drained ? received.ended : received.begun;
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

  private List<Instant> sendTimes(List<Instant> stamps, boolean inDoubt) {
    List<Instant> sent = new ArrayList<>(stamps.size());
    for (Instant stamp : stamps) {
      takenUpTo = inDoubt ? takenUpTo : Comparators.max(takenUpTo, stamp);
      storedUpTo = sent.isEmpty() ? takenUpTo : storedUpTo;
      sent.add(Comparators.max(takenUpTo, stamp.equals(Instant.EPOCH) ? furthest : stamp));
    }
    return sent;
  }
}
