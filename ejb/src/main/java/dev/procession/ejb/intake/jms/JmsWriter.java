package dev.procession.ejb.intake.jms;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Settings;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;

/** Sends batches to a broker, each persistent and in one transaction. Any thread may call it. */
final class JmsWriter {
  private final BrokerConnector connector;
  private final QueueOrTopic address;
  private volatile @Nullable Sending sending;
  private volatile boolean ended;

  private record Sending(Connection connection, Session session, MessageProducer producer) {}

  JmsWriter(BrokerConnector connector, QueueOrTopic address) {
    this.connector = connector;
    this.address = address;
  }

  /** Returns once the broker has them all. */
  synchronized void send(List<Message> messages) throws IOException {
    try {
      Sending open = connect();
      List<jakarta.jms.Message> all = new ArrayList<>();
      for (Message message : messages) {
        all.add(convert(message, open.session));
      }
      for (jakarta.jms.Message each : all) {
        open.producer.send(each);
      }
      open.session.commit();
    } catch (JMSException | JMSRuntimeException | ActiveMQException e) {
      disconnect();
      throw new IOException("The broker did not take them: " + e.getMessage(), e);
    }
  }

  private static jakarta.jms.Message convert(Message message, Session session) throws JMSException {
    jakarta.jms.Message converted;
    if (message.payload() instanceof byte[] body) {
      BytesMessage bytes = session.createBytesMessage();
      bytes.writeBytes(body);
      converted = bytes;
    } else {
      converted = session.createTextMessage(message.payloadAs(String.class));
    }
    Settings metadata = new Settings(message.metadata());
    Settings properties = metadata.section(JmsTransport.METADATA).section("properties");
    try {
      for (String name : properties.values().keySet()) {
        converted.setStringProperty(name, properties.text(name));
      }
    } catch (JMSException | JMSRuntimeException e) {
      throw new IllegalArgumentException(
          "Expected properties that JMS allows: " + e.getMessage(), e);
    }
    if (metadata.has(Message.GROUP)) {
      converted.setStringProperty(JmsTransport.GROUP, metadata.text(Message.GROUP));
    }
    return converted;
  }

  /** Connects, and on an Artemis makes the queue or topic, so that its consumers need not wait. */
  synchronized void prepare() {
    try {
      connect();
    } catch (JMSException | JMSRuntimeException | ActiveMQException e) {
      // The first received tries again, and tells the operator.
      disconnect();
    }
  }

  private Sending connect() throws JMSException, ActiveMQException {
    Sending open = sending;
    if (open == null && !ended) {
      Connection connection = connector.connect();
      try {
        Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
        if (connector.isArtemis()) {
          address.create(((ActiveMQSession) session).getCoreSession());
        }
        open = new Sending(connection, session, session.createProducer(address.in(session)));
      } finally {
        if (open == null) {
          BrokerConnector.close(connection);
        }
      }
      sending = open;
    }
    if (open == null || ended) {
      throw new JMSException("The chain is shut down");
    }
    return open;
  }

  private void disconnect() {
    Sending open = sending;
    sending = null;
    BrokerConnector.close(open == null ? null : open.connection);
  }

  /** Closing the connection frees a sender that the broker holds up. */
  void shutDown() {
    ended = true;
    disconnect();
  }
}
