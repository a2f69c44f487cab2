package dev.procession.ejb.user;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jboss.as.controller.ModelControllerClientFactory;
import org.jboss.as.controller.ProcessStateNotifier;
import org.jboss.msc.service.ServiceActivator;
import org.jboss.msc.service.ServiceActivatorContext;
import org.jboss.msc.service.ServiceBuilder;
import org.jboss.msc.service.ServiceName;
import org.jspecify.annotations.Nullable;
import org.wildfly.extension.messaging.activemq.ActiveMQBroker;
import org.wildfly.extension.messaging.activemq.MessagingServices;
import org.wildfly.security.auth.server.SecurityRealm;

/**
 * Gets the services that {@link EmbeddedBroker} needs. WildFly calls it as it deploys the
 * application, before there are beans to hand them to.
 */
public final class WildFlyServices implements ServiceActivator {
  /** As in procession.cli. */
  static final String REALM = "procession-recent-users";

  private static volatile @Nullable Found found;

  record Found(
      Supplier<ActiveMQBroker> broker,
      Supplier<SecurityRealm> realm,
      Supplier<ModelControllerClientFactory> management,
      Supplier<ProcessStateNotifier> state) {}

  static Found get() {
    return requireNonNull(found, "WildFly has not activated the application's services");
  }

  @Override
  public void activate(ServiceActivatorContext context) {
    install(context.getServiceTarget().addService());
  }

  private static void install(ServiceBuilder<?> service) {
    found =
        new Found(
            service.requires(MessagingServices.getActiveMQServiceName("default")),
            service.requires(ServiceName.parse("org.wildfly.security.security-realm." + REALM)),
            service.requires(
                ServiceName.parse("org.wildfly.management.model-controller-client-factory")),
            service.requires(ServiceName.parse("org.wildfly.management.process-state-notifier")));
    service.install();
  }
}
