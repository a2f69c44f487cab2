package dev.procession.emitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmsLinkTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory("vm://0");
  private final EmbeddedActiveMQ broker = new EmbeddedActiveMQ();
  @TempDir Path folder;

  @AfterEach
  void stop() throws Exception {
    factory.close();
    broker.stop();
  }

  @Test
  void aSendFailsWhileNoBrokerAnswers() {
    assertThatThrownBy(() -> new JmsLink(factory, "events").send("[]"))
        .isInstanceOf(JMSException.class);
  }

  @Test
  void eventsWaitForABrokerThatStartsLateAndForOneThatRestarts() throws Exception {
    try (Emitter emitter = new Emitter(factory)) {
      emitter.emit(EmitterTest.event(1));
      startBroker();
      assertThat(emitter.flush(TIMEOUT)).isTrue();
      assertThat(receive()).contains("e-1");

      broker.stop();
      emitter.emit(EmitterTest.event(2));
      startBroker();
      assertThat(emitter.flush(TIMEOUT)).isTrue();
      assertThat(receive()).contains("e-2").doesNotContain("e-1");
    }
  }

  private void startBroker() throws Exception {
    Configuration configuration =
        new ConfigurationImpl()
            .setPersistenceEnabled(false)
            .setSecurityEnabled(false)
            .setJMXManagementEnabled(false)
            .addAcceptorConfiguration("inside", "vm://0");
    configuration.setBrokerInstance(folder.toFile());
    broker.setConfiguration(configuration).start();
  }

  private String receive() throws JMSException {
    try (JMSContext jms = factory.createContext()) {
      Message message =
          jms.createConsumer(jms.createQueue("procession.events")).receive(TIMEOUT.toMillis());
      assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
      return message.getBody(String.class);
    }
  }
}
