package dev.procession.cli.server;

import dev.procession.cli.client.BrokerAddress;
import dev.procession.cli.terminal.Failure;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.net.URI;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The Artemis that {@code --broker} names. No message shows the password in its address. */
public final class ExternalBroker {
  private static final String EXPECTED =
      "Expected --broker tcp://HOST:61616?user=NAME&password=TEXT, with both percent-encoded.";

  private ExternalBroker() {}

  public static URI address(String text) {
    return BrokerAddress.parse(text).orElseThrow(() -> new Failure(EXPECTED)).uri();
  }

  static void checkReachable(BrokerAddress address) {
    try (ActiveMQConnectionFactory factory = address.factory()) {
      factory.createConnection().close();
    } catch (JMSSecurityException e) {
      throw new Failure(e, "The broker at %s refused its user or password.", address);
    } catch (JMSException e) {
      throw new Failure(e, "%s", address.unreachableMessage());
    }
  }
}
