package dev.procession.ejb.intake.jms;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.api.chain.Message;
import dev.procession.ejb.node.Loop;
import dev.procession.ejb.node.Nodes;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Moves messages from a broker to the host: it takes whatever has arrived, sends that on, and
 * acknowledges it once it is durable. While the host cannot store, it keeps its batch and does not
 * hand it back, so no delivery attempt is used up and the order holds. One loop steps it; any
 * thread may ask about it.
 */
final class JmsReader {
  private static final int MOST_MESSAGES = 10_000;

  /** Well below the 20 MiB of unacknowledged messages at which the broker's paging stalls. */
  private static final int MOST_BYTES = 8 << 20;

  private static final int BYTES_OF_HEADERS = 500;
  private static final Duration FIRST_WAIT = Duration.ofMillis(100);
  private static final Duration NEXT_WAIT = Duration.ofMillis(5);

  /** A steady trickle ends its batch after this long. */
  private static final Duration LONGEST_BATCH = Duration.ofMillis(100);

  /**
   * Messages that have waited this long are a backlog. Nobody gains from cutting its batches short.
   */
  private static final Duration BACKLOG_AGE = Duration.ofSeconds(1);

  private static final int PATIENCE_WITH_BACKLOG = 5;

  /** By then a broker that others still reach has passed this consumer's messages on. */
  private static final Duration LOST_AFTER = Duration.ofSeconds(15);

  private final JmsTransport transport;
  private final BrokerConnector peer;
  private final QueueOrTopic address;
  private final String subscription;
  private final ConsumerWatermark horizon = new ConsumerWatermark();
  private List<Message> batch = new ArrayList<>();
  private volatile @Nullable Connection connection;
  private volatile @Nullable QueueConsumer inlet;
  private volatile @Nullable Instant awaySince;
  private volatile boolean returning;
  private volatile boolean aside;
  private boolean warnedOfExpiry;

  JmsReader(
      JmsTransport transport, BrokerConnector peer, QueueOrTopic address, String subscription) {
    this.transport = transport;
    this.peer = peer;
    this.address = address;
    this.subscription = subscription;
  }

  /** Moves one batch, and returns how long to rest. */
  Duration step() {
    if (aside) {
      disconnect();
      return Loop.RETRY;
    }
    try {
      QueueConsumer connected = connect();
      if (batch.isEmpty()) {
        receive(connected);
      }
      if (!batch.isEmpty()) {
        transport.reached(horizon.storedUpTo());
        transport.toHost(batch).join();
        batch = new ArrayList<>();
        connected.acknowledge();
      }
      horizon.stored();
      transport.reached(horizon.storedUpTo());
      transport.flows();
      return Duration.ZERO;
    } catch (CompletionException e) {
      transport.stalls(requireNonNullElse(e.getCause(), e));
    } catch (JMSException | RuntimeException | Error e) {
      // Whatever failed, the session may hold a message that is not in the batch.
      disconnect();
      returning = false;
      awaySince = requireNonNullElse(awaySince, Instant.now());
      transport.lostBroker(e);
    }
    return Loop.RETRY;
  }

  /** Hands back to the broker whatever is not acknowledged. */
  void disconnect() {
    close(!batch.isEmpty());
    inlet = null;
    batch = new ArrayList<>();
    horizon.lost();
    connection = null;
  }

  /** Closes the connection from outside, since the loop may hang while it stores. */
  void standAside(boolean now) {
    boolean begins = now && !aside;
    aside = now;
    if (begins) {
      close(true);
    }
  }

  boolean hasLostBroker() {
    Instant since = awaySince;
    return !returning && since != null && since.plus(LOST_AFTER).isBefore(Instant.now());
  }

  /** How many messages wait in the broker; nothing while it is away, or if it cannot tell. */
  OptionalLong queued() {
    QueueConsumer connected = inlet;
    try {
      QueueCounts census = connected == null ? null : connected.census();
      return census == null ? OptionalLong.empty() : OptionalLong.of(census.messages());
    } catch (JMSException e) {
      return OptionalLong.empty();
    }
  }

  /** Closing alone would pass on the consumer's buffer first, and so ahead of the batch. */
  private void close(boolean mayHoldBatch) {
    QueueConsumer connected = inlet;
    try {
      if (mayHoldBatch && connected != null) {
        connected.rollBack();
      }
    } catch (JMSException | RuntimeException e) {
      System.getLogger(JmsReader.class.getName()).log(DEBUG, "The session has ended already", e);
    }
    BrokerConnector.close(connection);
  }

  private QueueConsumer connect() throws JMSException {
    QueueConsumer connected = inlet;
    if (connected == null) {
      Connection opened = peer.connect();
      connection = opened;
      if (hasLostBroker()) {
        // Other nodes must count on this one again before it takes any message.
        returning = true;
        Uninterruptibles.sleepUninterruptibly(Nodes.SHELF_LIFE);
      }
      connected =
          peer.isArtemis()
              ? new ArtemisConsumer(opened, address, subscription)
              : new PlainJmsConsumer(opened, address, subscription);
      opened.start();
      inlet = connected;
      awaySince = null;
      returning = false;
    }
    return connected;
  }

  /** A broker that is set as it should be has dropped the time to live. */
  private void warnOfExpiry(ReceivedMessage delivery) throws JMSException {
    if (!warnedOfExpiry && delivery.message().getJMSExpiration() != 0) {
      warnedOfExpiry = true;
      System.getLogger(JmsReader.class.getName())
          .log(
              WARNING,
              "Messages of "
                  + address.name()
                  + " can expire in the broker, and are then not counted:"
                  + " set no-expiry there, or send them with no time to live");
    }
  }

  private void receive(QueueConsumer connected) throws JMSException {
    Instant asked = Instant.now();
    ReceivedMessage delivery = connected.receive(FIRST_WAIT);
    Instant begun = Instant.now();
    boolean backlog =
        delivery != null
            && delivery.message().getJMSTimestamp() < begun.minus(BACKLOG_AGE).toEpochMilli();
    int patience = backlog ? PATIENCE_WITH_BACKLOG : 1;
    long end = System.nanoTime() + patience * LONGEST_BATCH.toNanos();
    Duration nextWait = NEXT_WAIT.multipliedBy(patience);
    long bytes = 0;
    List<ReceivedMessage> deliveries = new ArrayList<>();
    List<Instant> stamps = new ArrayList<>();
    while (delivery != null) {
      deliveries.add(delivery);
      warnOfExpiry(delivery);
      // A sender's clock may be wrong.
      stamps.add(
          Comparators.min(begun, Instant.ofEpochMilli(delivery.message().getJMSTimestamp())));
      bytes += BYTES_OF_HEADERS + delivery.size();
      boolean full =
          deliveries.size() >= MOST_MESSAGES || bytes >= MOST_BYTES || System.nanoTime() - end > 0;
      delivery = full ? null : connected.receive(nextWait);
    }
    ConsumerWatermark.Haul haul = new ConsumerWatermark.Haul(stamps, bytes, asked, Instant.now());
    // A provider that cannot count has no more when it gives no more.
    QueueCounts assumed = new QueueCounts(stamps.isEmpty() ? 0 : Long.MAX_VALUE, 1);
    List<Instant> sent = horizon.take(haul, requireNonNullElse(connected.census(), assumed));
    for (int i = 0; i < sent.size(); i++) {
      batch.add(transport.messageOf(deliveries.get(i), sent.get(i)));
    }
  }
}
