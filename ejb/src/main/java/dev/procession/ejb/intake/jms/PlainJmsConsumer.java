package dev.procession.ejb.intake.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Receives from any provider, through JMS alone. */
final class PlainJmsConsumer implements QueueConsumer {
  private final Session session;
  private final MessageConsumer consumer;

  PlainJmsConsumer(Connection connection, QueueOrTopic address, String subscription)
      throws JMSException {
    session = connection.createSession(true, Session.SESSION_TRANSACTED);
    consumer =
        address.isTopic()
            ? session.createSharedDurableConsumer((Topic) address.in(session), subscription)
            : session.createConsumer(address.in(session));
  }

  @Override
  public @Nullable ReceivedMessage receive(Duration timeout) throws JMSException {
    jakarta.jms.Message message = consumer.receive(timeout.toMillis());
    return message == null ? null : ReceivedMessage.of(message);
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public @Nullable QueueCounts counts() {
    return null;
  }
}
