package dev.procession.ejb.intake.jms;

import static java.lang.System.Logger.Level.DEBUG;

import dev.procession.api.chain.Settings;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Hashtable;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The broker of one transport: the server's own, another Artemis, or any that JNDI finds. */
public final class BrokerConnector {
  /** The broker then passes a silent node's messages on before deadlines cease to wait for it. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration PING = Duration.ofSeconds(2);

  private final Settings settings;
  private final @Nullable ConnectionFactory artemis;
  private final ClassLoader plugins;

  /** Takes the class loader that has the client of another provider. */
  BrokerConnector(Settings settings, ConnectionFactory own, ClassLoader plugins) {
    this.settings = settings;
    this.plugins = plugins;
    if (settings.has("url") && settings.has("jndi")) {
      throw new IllegalArgumentException("Expected 'url' or 'jndi', but found both");
    }
    artemis = settings.has("jndi") ? null : settings.has("url") ? at(settings.text("url")) : own;
    if (artemis != null) {
      ExpiredMessageKeeper.keepAt(artemis);
    }
  }

  /** An Artemis outside this server. An address with {@code connectionTTL} keeps its timing. */
  public static ConnectionFactory externalArtemis(String url) {
    ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url.strip());
    if (factory.getConnectionTTL() == ActiveMQClient.DEFAULT_CONNECTION_TTL) {
      factory.setConnectionTTL(SILENCE.toMillis());
      factory.setClientFailureCheckPeriod(PING.toMillis());
    }
    return factory;
  }

  private static ConnectionFactory at(String url) {
    try {
      return externalArtemis(url);
    } catch (RuntimeException e) {
      // Its message would show the address, which may hold a password.
      throw new IllegalArgumentException(
          "Expected 'url' to be an address such as tcp://HOST:61616");
    }
  }

  /** Whether Artemis's own API may be used. */
  boolean isArtemis() {
    return artemis != null;
  }

  Connection connect() throws JMSException {
    ConnectionFactory factory = artemis == null ? lookUp() : artemis;
    return settings.has("user")
        ? factory.createConnection(settings.text("user"), settings.text("password", ""))
        : factory.createConnection();
  }

  @SuppressWarnings({
    "JdkObsolete",
    "BanJNDI"
  }) // JNDI takes a Hashtable, and the operator names it.
  private ConnectionFactory lookUp() throws JMSException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(plugins);
    try {
      InitialContext names = new InitialContext(new Hashtable<>(settings.section("jndi").values()));
      try {
        return (ConnectionFactory)
            names.lookup(settings.text("connectionFactory", "ConnectionFactory"));
      } finally {
        names.close();
      }
    } catch (NamingException | ClassCastException | LinkageError e) {
      // Its message may quote an address with a password.
      throw new JMSException(
          "JNDI gave no jakarta.jms.ConnectionFactory: " + e.getClass().getSimpleName());
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** Closes a connection that may be broken. */
  static void close(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (JMSException | RuntimeException e) {
      System.getLogger(BrokerConnector.class.getName())
          .log(DEBUG, "A connection did not close in order", e);
    }
  }
}
