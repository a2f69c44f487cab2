package dev.procession.ejb.intake.jms;

import dev.procession.api.chain.Settings;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;

/** A queue or a topic. */
record QueueOrTopic(String name, boolean isTopic) {
  /** Without buckets, Artemis keeps some heap for every group ID that it has ever seen. */
  private static final int GROUP_BUCKETS = 1024;

  /** What one of two settings names, or null. */
  static @Nullable QueueOrTopic in(Settings settings, String queue, String topic) {
    if (settings.has(queue) && settings.has(topic)) {
      throw new IllegalArgumentException(
          "Expected '%s' or '%s', but found both".formatted(queue, topic));
    }
    boolean isTopic = settings.has(topic);
    return isTopic || settings.has(queue)
        ? new QueueOrTopic(settings.text(isTopic ? topic : queue), isTopic)
        : null;
  }

  Destination in(Session session) throws JMSException {
    if (session instanceof ActiveMQSession) {
      // Inside the server, a session does not find by name what was not declared to it.
      return isTopic
          ? ActiveMQDestination.createTopic(name)
          : ActiveMQDestination.createQueue(name);
    }
    return isTopic ? session.createTopic(name) : session.createQueue(name);
  }

  /** Makes it on an Artemis where it is missing. */
  void create(ClientSession session) throws ActiveMQException {
    SimpleString address = SimpleString.of(name);
    if (!session.addressQuery(address).isExists()) {
      session.createAddress(address, routing(), false);
    }
    if (!isTopic) {
      createQueue(session, name);
    }
  }

  /**
   * A queue in the server's configuration could not have group buckets. When a node joins, the
   * groups are dealt anew, but only once all messages under way are acknowledged, so that none is
   * overtaken.
   */
  void createQueue(ClientSession session, String queue) throws ActiveMQException {
    try {
      if (!session.queueQuery(SimpleString.of(queue)).isExists()) {
        session.createQueue(
            QueueConfiguration.of(queue)
                .setAddress(name)
                .setRoutingType(routing())
                .setDurable(true)
                .setGroupBuckets(GROUP_BUCKETS)
                .setGroupRebalance(true)
                .setGroupRebalancePauseDispatch(true));
      }
    } catch (ActiveMQQueueExistsException e) {
      // Another node has just made it.
    }
  }

  private RoutingType routing() {
    return isTopic ? RoutingType.MULTICAST : RoutingType.ANYCAST;
  }
}
