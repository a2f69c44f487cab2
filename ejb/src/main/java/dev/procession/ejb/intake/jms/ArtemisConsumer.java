package dev.procession.ejb.intake.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Session;
import java.time.Duration;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientConsumer;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;

/**
 * Receives through Artemis's own API. A JMS consumer would load a message's whole body first, and
 * so one that is larger than the heap, or malformed, would come back for ever.
 */
final class ArtemisConsumer implements QueueConsumer {
  private final SimpleString queue;
  private final ActiveMQSession session;
  private final ClientConsumer consumer;
  private final ClientSession queries;

  /** Creates the queue, or the topic's durable subscription, where it is missing. */
  ArtemisConsumer(Connection connection, QueueOrTopic address, String subscription)
      throws JMSException {
    queue = SimpleString.of(address.isTopic() ? subscription : address.name());
    queries = ((ActiveMQSession) connection.createSession()).getCoreSession();
    session = (ActiveMQSession) connection.createSession(Session.SESSION_TRANSACTED);
    try {
      address.create(queries);
      if (address.isTopic()) {
        address.createQueue(queries, subscription);
      }
      if (!Boolean.TRUE.equals(queries.queueQuery(queue).isGroupRebalance())) {
        System.getLogger(ArtemisConsumer.class.getName())
            .log(
                System.Logger.Level.WARNING,
                "A node that joins gets no groups of %s: set group-rebalance with its pause-dispatch"
                    .formatted(queue));
      }
      consumer = session.getCoreSession().createConsumer(queue);
    } catch (ActiveMQException e) {
      throw new JMSException(e.getMessage(), null, e);
    }
  }

  @Override
  public @Nullable ReceivedMessage receive(Duration timeout) throws JMSException {
    try {
      ClientMessage message = consumer.receive(timeout.toMillis());
      // In a transacted session, this takes effect only with the commit.
      return message == null ? null : ReceivedMessage.ofUnopened(wrap(message.acknowledge()));
    } catch (ActiveMQException e) {
      throw new JMSException(e.getMessage(), null, e);
    }
  }

  private ActiveMQMessage wrap(ClientMessage message) {
    try {
      return ActiveMQMessage.createMessage(message, session.getCoreSession());
    } catch (JMSRuntimeException ofNoKindThatJmsKnows) {
      return new ActiveMQMessage(message, session.getCoreSession());
    }
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public synchronized QueueCounts counts() throws JMSException {
    try {
      ClientSession.QueueQuery answer = queries.queueQuery(queue);
      return new QueueCounts(answer.getMessageCount(), answer.getConsumerCount());
    } catch (ActiveMQException e) {
      throw new JMSException(e.getMessage(), null, e);
    }
  }
}
