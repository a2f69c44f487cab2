package dev.procession.ejb.intake.jms;

import jakarta.jms.ConnectionFactory;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.MessagePacketI;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Keeps Artemis's client from dropping a delivered message whose time to live has ended. Even a
 * broker with no-expiry delivers such: a large AMQP message gets its time back on the way out.
 */
final class ExpiredMessageKeeper implements Interceptor {
  private static final ExpiredMessageKeeper KEPT = new ExpiredMessageKeeper();

  private ExpiredMessageKeeper() {}

  /** Chains share the server's factory, so this may be called for it again. */
  static synchronized void keepAt(ConnectionFactory factory) {
    if (factory instanceof ActiveMQConnectionFactory artemis) {
      ServerLocator locator = artemis.getServerLocator();
      String names = String.valueOf(locator.getIncomingInterceptorList());
      if (!names.contains(ExpiredMessageKeeper.class.getName())) {
        locator.addIncomingInterceptor(KEPT);
      }
    }
  }

  @Override
  public boolean intercept(Packet packet, RemotingConnection connection) {
    if (packet instanceof MessagePacketI received && received.getMessage().getExpiration() != 0) {
      // Not 0, so that the reader sees that it had a time to live.
      received.getMessage().setExpiration(Long.MAX_VALUE);
    }
    return true;
  }
}
