package dev.procession.emitter;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/** A connection of its own to any JMS provider. For one thread. */
final class JmsLink implements QueueLink {
  private final ConnectionFactory factory;
  private final String queue;
  private @Nullable Connection connection;
  private @Nullable Session session;
  private @Nullable MessageProducer producer;

  JmsLink(ConnectionFactory factory, String queue) {
    this.factory = factory;
    this.queue = queue;
  }

  @Override
  public void send(String message) throws JMSException {
    if (session == null || producer == null) {
      connection = factory.createConnection();
      // A provider may be set to return from a send early, but never from a commit.
      session = connection.createSession(true, Session.SESSION_TRANSACTED);
      producer = session.createProducer(session.createQueue(queue));
    }
    producer.send(session.createTextMessage(message));
    if (session.getTransacted()) {
      // An application server's pooled connection ignores the wish for a local transaction.
      session.commit();
    }
  }

  @Override
  public void disconnect() throws JMSException {
    Connection open = connection;
    connection = null;
    session = null;
    producer = null;
    if (open != null) {
      open.close();
    }
  }
}
