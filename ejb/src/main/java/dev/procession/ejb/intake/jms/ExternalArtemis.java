package dev.procession.ejb.intake.jms;

import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Connects to an Artemis outside this server. */
public final class ExternalArtemis {
  /** The broker then passes a silent node's messages on before deadlines cease to wait for it. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration PING = Duration.ofSeconds(2);

  private ExternalArtemis() {}

  /** An address that sets {@code connectionTTL} keeps its own timing. */
  public static ConnectionFactory at(String url) {
    ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url.strip());
    if (factory.getConnectionTTL() == ActiveMQClient.DEFAULT_CONNECTION_TTL) {
      factory.setConnectionTTL(SILENCE.toMillis());
      factory.setClientFailureCheckPeriod(PING.toMillis());
    }
    return factory;
  }
}
