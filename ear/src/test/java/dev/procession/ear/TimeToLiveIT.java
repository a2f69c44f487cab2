package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.server.Ports;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSContext;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker gives up on no message, however long it waits and however often it is delivered. */
@SharedServer
class TimeToLiveIT {
  private static final int MORE_THAN_STOCK_DELIVERIES = 12;

  @Test
  void eventsWhoseTimeEndsWhileTheServerIsHeldUpAndThenDownAreCounted(Stack stack)
      throws SQLException, JMSException {
    try (Connection held = stack.stall("INSERT ON event", "true");
        Producer producer = stack.producer()) {
      sendExpired(producer.jms(), Producer.EVENTS, event("short-lived", "A", "Small"));
      sendExpired(
          producer.jms(),
          Producer.EVENTS,
          event("short-lived", "A", "Large").with("x", "x".repeat(300_000)));
      stack.rig().crash();
    }
    stack.rig().awaitApplied();

    assertThat(stack.instance("short-lived", "A").path("events").asInt()).isEqualTo(2);
  }

  @Test
  void anExpiredStompMessageIsCounted(Stack stack) throws IOException {
    Endpoint broker = stack.rig().server().broker();
    String frames =
        "CONNECT\naccept-version:1.2\nhost:any\nlogin:%s\npasscode:%s\n\n\0"
            + "SEND\ndestination:procession.events\nexpires:1\n\n%s\0DISCONNECT\nreceipt:1\n\n\0";
    try (Socket stomp = new Socket(broker.address().getHost(), broker.address().getPort())) {
      String sent =
          frames.formatted(broker.user(), broker.password(), event("stomped", "A", "Old"));
      stomp.getOutputStream().write(sent.getBytes(UTF_8));
      stomp.getInputStream().readAllBytes();
    }
    stack.rig().awaitApplied();

    assertThat(stack.instance("stomped", "A").path("events").asInt()).isOne();
  }

  @Test
  void aSmallAndALargeExpiredAmqpMessageAreCounted(Stack stack) throws JMSException {
    Endpoint broker = stack.rig().server().broker();
    try (JMSContext jms =
        new JmsConnectionFactory("amqp://" + broker.address().getAuthority())
            .createContext(broker.user(), broker.password(), JMSContext.SESSION_TRANSACTED)) {
      sendExpired(jms, Producer.EVENTS, event("amqp", "A", "Small"));
      sendExpired(jms, Producer.EVENTS, event("amqp", "A", "Large").with("x", "x".repeat(300_000)));
    }
    stack.rig().awaitApplied();

    assertThat(stack.instance("amqp", "A").path("events").asInt()).isEqualTo(2);
  }

  @Test
  void theEmbeddedBrokerKeepsTheMessagesOfAnyQueueThatAChainMayName(Stack stack) throws Exception {
    assertKeepsMessages(stack.rig().server().broker());
  }

  @Test
  void aBrokerWithTheSettingsForDockerKeepsTheMessagesOfAnyQueue(@TempDir Path folder)
      throws Exception {
    URI address = Ports.free().broker();
    Configuration settings =
        new ConfigurationImpl()
            .addAcceptorConfiguration("producers", address.toString())
            .setSecurityEnabled(false)
            .setPersistenceEnabled(false)
            .setJMXManagementEnabled(false);
    settings.setBrokerInstance(folder.toFile());
    EmbeddedActiveMQ broker = new EmbeddedActiveMQ().setConfiguration(settings);
    broker.setPropertiesResourcePath(Rig.inCheckout("docker/artemis/broker.properties").toString());
    broker.start();
    try {
      assertKeepsMessages(new Endpoint(address, "any", "any"));
    } finally {
      broker.stop();
    }
  }

  private static void assertKeepsMessages(Endpoint broker) throws Exception {
    String queue = "patient";
    try (ActiveMQConnectionFactory factory =
            new ActiveMQConnectionFactory(broker.address().toString());
        JMSContext jms =
            factory.createContext(
                broker.user(), broker.password(), JMSContext.SESSION_TRANSACTED)) {
      ClientSession core =
          ((ActiveMQSession) ((ActiveMQJMSContext) jms).getSession()).getCoreSession();
      core.createAddress(SimpleString.of(queue), RoutingType.ANYCAST, false);
      core.createQueue(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
      sendExpired(jms, queue, "kept");

      JMSConsumer consumer = jms.createConsumer(jms.createQueue(queue));
      for (int delivery = 0; delivery < MORE_THAN_STOCK_DELIVERIES; delivery++) {
        assertThat(consumer.receiveBody(String.class, Rig.TIMEOUT.toMillis())).isEqualTo("kept");
        jms.rollback();
      }
    }
  }

  /** The time to live has ended before the commit lets any consumer see the message. */
  private static void sendExpired(JMSContext jms, String queue, Object body) throws JMSException {
    Message message = jms.createTextMessage(body.toString());
    jms.createProducer().setTimeToLive(1).send(jms.createQueue(queue), message);
    long end = message.getJMSExpiration();
    Rig.await("its time to end", () -> System.currentTimeMillis() > end);
    jms.commit();
  }
}
