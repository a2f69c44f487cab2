package dev.procession.cli.client;

import dev.procession.api.Event;
import dev.procession.cli.terminal.Failure;
import dev.procession.engine.event.CloudEvents;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/**
 * Sends persistent messages to a server's queue, many in one transaction. What is not committed
 * when it is closed was not sent. For one thread; its failures are {@link Failure}s.
 */
public final class EventSender implements AutoCloseable {
  private static final String QUEUE = "procession.events";
  private static final int BATCH_MESSAGES = 1_000;
  private static final int BATCH_CHARACTERS = 2 << 20;

  private final BrokerAddress address;
  private final ActiveMQConnectionFactory factory;
  private final Session session;
  private final MessageProducer producer;
  private int messages;
  private long characters;
  private long committed;

  /** Signs in as the user that the address names, if it names one. */
  public EventSender(Endpoint broker) {
    address = new BrokerAddress(broker.address());
    factory = address.factory();
    try {
      Connection connection =
          address.hasUser()
              ? factory.createConnection()
              : factory.createConnection(broker.user(), broker.password());
      session = connection.createSession(Session.SESSION_TRANSACTED);
      producer = session.createProducer(session.createQueue(QUEUE));
    } catch (JMSSecurityException e) {
      factory.close();
      String user = address.hasUser() ? factory.getUser() : broker.user();
      throw new Failure(e, "The broker refused the password of %s at %s.", user, address);
    } catch (InvalidDestinationException e) {
      factory.close();
      throw new Failure(e, "The broker at %s has no queue %s.", address, QUEUE);
    } catch (JMSException e) {
      factory.close();
      throw new Failure(e, "%s", address.unreachableMessage());
    }
  }

  public void send(Event event) {
    send(CloudEvents.write(event), event.subject());
  }

  /** Sends any text. A group keeps an instance's messages in order among several servers. */
  public void send(String body, @Nullable String group) {
    try {
      TextMessage message = session.createTextMessage(body);
      if (group != null) {
        message.setStringProperty("JMSXGroupID", group);
      }
      producer.send(message);
    } catch (JMSException e) {
      throw sendFailed(e);
    }
    messages++;
    characters += body.length();
    if (messages >= BATCH_MESSAGES || characters >= BATCH_CHARACTERS) {
      commit();
    }
  }

  /** Returns once the broker has stored all that was sent. */
  public void commit() {
    if (messages == 0) {
      return;
    }
    try {
      session.commit();
    } catch (JMSException e) {
      throw sendFailed(e);
    }
    committed += messages;
    messages = 0;
    characters = 0;
  }

  /** How many messages the broker has stored. */
  public long committed() {
    return committed;
  }

  @Override
  public void close() {
    factory.close();
  }

  private Failure sendFailed(JMSException e) {
    return new Failure(
        e,
        "Sending to %s failed after %,d events (%s). Send all again: duplicates are dropped.",
        address,
        committed,
        e.getMessage());
  }
}
