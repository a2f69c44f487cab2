package dev.procession.ejb.user;

import static com.google.common.base.Strings.nullToEmpty;
import static dev.procession.ejb.user.WildFlyServices.REALM;

import dev.procession.ejb.store.UnavailableException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnection;
import org.apache.activemq.artemis.core.security.impl.SecurityStoreImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jboss.as.controller.LocalModelControllerClient;
import org.jboss.as.controller.client.helpers.Operations;
import org.jboss.dmr.ModelNode;
import org.wildfly.security.auth.principal.NamePrincipal;
import org.wildfly.security.auth.server.RealmUnavailableException;

/**
 * WildFly's Artemis, and the caching realm at which its users sign in. Jakarta EE has no API for
 * either, so this class uses WildFly's own. Any thread may call it.
 */
final class EmbeddedBroker implements Broker {
  /** WildFly takes no management operation while it starts or stops. */
  static boolean isReachable() {
    return WildFlyServices.get().state().get().getCurrentState().isRunning();
  }

  @Override
  public List<Login> logins() {
    return remoteSessions().stream().map(EmbeddedBroker::loginOf).distinct().toList();
  }

  @Override
  public void disconnect(Predicate<Login> whom) {
    for (ServerSession session : remoteSessions()) {
      RemotingConnection connection = session.getRemotingConnection();
      if (whom.test(loginOf(session)) && !connection.isDestroyed()) {
        connection.fail(
            new ActiveMQSecurityException(
                "The user '" + session.getUsername() + "' was changed or deleted"));
        server().getRemotingService().removeConnection(connection.getID());
      }
    }
  }

  @Override
  public void forgetUsers() {
    ModelNode realm = Operations.createAddress("subsystem", "elytron", "caching-realm", REALM);
    try (LocalModelControllerClient wildFly =
        WildFlyServices.get().management().get().createSuperUserClient(Runnable::run)) {
      ModelNode answer = wildFly.execute(Operations.createOperation("clear-cache", realm));
      if (!Operations.isSuccessfulOutcome(answer)) {
        throw new IllegalStateException("The realm " + REALM + " kept its users: " + answer);
      }
    }
    ((SecurityStoreImpl) server().getSecurityStore()).invalidateAuthorizationCache();
  }

  @Override
  public void learn(String user) {
    try {
      WildFlyServices.get().realm().get().getRealmIdentity(new NamePrincipal(user));
    } catch (RealmUnavailableException e) {
      throw new UnavailableException("The database is not available", e);
    }
  }

  private static List<ServerSession> remoteSessions() {
    return server().getSessions().stream()
        .filter(
            session ->
                session.getRemotingConnection() != null
                    && !(session.getRemotingConnection().getTransportConnection()
                        instanceof InVMConnection))
        .toList();
  }

  private static Login loginOf(ServerSession session) {
    return new Login(nullToEmpty(session.getUsername()), nullToEmpty(session.getPassword()));
  }

  private static ActiveMQServer server() {
    return (ActiveMQServer) WildFlyServices.get().broker().get().getDelegate();
  }
}
