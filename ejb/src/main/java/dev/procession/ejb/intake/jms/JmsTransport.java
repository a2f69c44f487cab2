package dev.procession.ejb.intake.jms;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Loop;
import dev.procession.engine.chain.Connectivity;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Receives from one queue or topic, sends to another, or both. It connects in the background. */
public final class JmsTransport extends Transport {
  static final String METADATA = "jms";
  static final String GROUP = "JMSXGroupID";

  private final @Nullable JmsReader reader;
  private final @Nullable JmsWriter writer;
  private final @Nullable Loop loop;

  /**
   * Whether this reads the queue of events. Deadlines wait for that queue even while its broker is
   * away, and its codec needs no JMS properties.
   */
  private final boolean isDefault;

  private volatile boolean ended;

  /**
   * Checks the settings, and connects to nothing yet.
   *
   * @param own the server's broker
   * @param plugins has the client of another provider
   */
  public JmsTransport(Setup setup, ConnectionFactory own, ClassLoader plugins, Clock clock) {
    super(setup);
    Settings settings =
        setup
            .settings()
            .withKeys(
                "queue",
                "topic",
                "subscription",
                "toQueue",
                "toTopic",
                "url",
                "user",
                "password",
                "jndi",
                "connectionFactory");
    QueueOrTopic from = QueueOrTopic.in(settings, "queue", "topic");
    QueueOrTopic to = QueueOrTopic.in(settings, "toQueue", "toTopic");
    if (from == null && to == null) {
      throw new IllegalArgumentException(
          "Expected queue, topic, toQueue or toTopic, but found none");
    }
    isDefault = setup.chain().equals(Connectivity.QUEUE_CHAIN);
    BrokerConnector connector = new BrokerConnector(settings, own, plugins);
    String subscription = settings.text("subscription", "procession.chain." + setup.chain());
    reader = from == null ? null : new JmsReader(this, connector, from, subscription, clock);
    writer = to == null ? null : new JmsWriter(connector, to);
    loop = reader == null ? null : new Loop("jms-" + setup.chain(), reader::step);
  }

  @Override
  public void start() {
    if (loop != null) {
      setWaitingSince(Instant.EPOCH);
      loop.start(setup().threads());
    }
    if (writer != null) {
      setup().threads().newThread(writer::prepare).start();
    }
  }

  @Override
  public void shutdown() {
    ended = true;
    if (writer != null) {
      writer.shutDown();
    }
    if (loop != null && reader != null) {
      loop.stop();
      reader.disconnect();
    }
  }

  @Override
  public OptionalLong queuedAtPeer() {
    return reader == null ? OptionalLong.empty() : reader.queued();
  }

  @Override
  public void standAside(boolean aside) {
    if (reader != null) {
      reader.standAside(aside);
    }
  }

  @Override
  public boolean hasLostPeer() {
    return reader != null && reader.hasLostBroker();
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages) {
    List<Message> due = messages.stream().filter(message -> message.payload() != null).toList();
    try {
      if (writer == null) {
        throw new IOException(
            "Expected toQueue or toTopic in the settings of jmsTransport, but found none");
      }
      writer.send(due);
      return completedFuture(Receipt.of(due.size()));
    } catch (IOException | IllegalArgumentException e) {
      return failedFuture(e);
    }
  }

  Message messageOf(ReceivedMessage received, Instant sent) throws JMSException {
    String id = received.message().getJMSMessageID();
    String group = received.message().getStringProperty(GROUP);
    Map<String, Object> metadata = new HashMap<>(4);
    metadata.put(Message.SENT, sent);
    if (id != null) {
      metadata.put(Message.ORIGIN, id);
    }
    if (group != null) {
      metadata.put(Message.GROUP, group);
    }
    if (!isDefault) {
      metadata.put(METADATA, Map.of("properties", received.properties()));
    }
    Message message = new Message(received.body(), metadata);
    return received.flaw() == null ? message : unreadable(message, received.flaw());
  }

  CompletableFuture<Receipt> toHost(List<Message> batch) {
    return hostSide().sendBatchTowardsHost(batch);
  }

  /** All that the broker took before this time is durable. */
  void reached(Instant time) {
    setWaitingSince(time);
  }

  void flows() {
    setTrouble(null);
  }

  void stalls(Throwable cause) {
    if (!ended) {
      setTrouble(String.valueOf(cause.getMessage()));
    }
  }

  /** A foreign broker that is away must not stop the deadlines of all processes. */
  void lostBroker(Throwable cause) {
    if (!isDefault) {
      setWaitingSince(null);
    }
    stalls(new IOException("The broker is not available: " + cause.getMessage()));
  }
}
