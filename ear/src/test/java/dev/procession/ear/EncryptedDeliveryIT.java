package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.ear.stack.Certificates;
import dev.procession.ear.stack.Hook;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Subscribed;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SharedServer
class EncryptedDeliveryIT {
  private final Stack stack;

  EncryptedDeliveryIT(Stack stack) {
    this.stack = stack;
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "tls"})
  void mailGoesToAServerWithATrustedCertificate(String security) throws Exception {
    try (MailServer server = new MailServer(security, Certificates.RIGHT.context());
        Subscribed orders = mailing(server.settings())) {
      orders.raise("A");
      orders.awaitSent();

      assertThat(server.mails()).hasSize(1);
      assertThat(server.signIns()).containsExactly("relay secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "starttls, UNTRUSTED, is from no authority that this server trusts",
    "tls, UNTRUSTED, is from no authority that this server trusts",
    "starttls, MISNAMED, is not valid: No subject alternative names matching",
    "tls, MISNAMED, is not valid: No subject alternative names matching"
  })
  void neitherMailNorPasswordGoesToAServerWithABadCertificate(
      String security, Certificates certificate, String reason) throws Exception {
    try (MailServer server = new MailServer(security, certificate.context());
        Subscribed orders = mailing(server.settings())) {
      orders.raise("A");

      assertThat(orders.awaitFailure()).startsWith("The certificate of 127.0.0.1").contains(reason);
      assertThat(server.mails()).isEmpty();
      assertThat(server.signIns()).isEmpty();
    }
  }

  @Test
  void aServerThatOffersNoStartTlsGetsNothingInTheClear() throws Exception {
    try (MailServer server = new MailServer()) {
      Map<String, Object> settings = server.settings();
      settings.put("security", "starttls");
      try (Subscribed orders = mailing(settings)) {
        orders.raise("A");

        assertThat(orders.awaitFailure()).contains("does not support STARTTLS");
        assertThat(server.signIns()).isEmpty();
      }
    }
  }

  @Test
  void alertsGoToAWebhookWithATrustedCertificate() throws Exception {
    try (Hook hook = Hook.with(Certificates.RIGHT.context());
        Subscribed orders = new Subscribed(stack, "webhook", hook.address())) {
      orders.raise("A");
      orders.awaitSent();

      assertThat(hook.heard()).containsExactly("alerts: A is late");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UNTRUSTED, is from no authority that this server trusts",
    "MISNAMED, is not valid: No subject alternative names matching"
  })
  void noAlertGoesToAWebhookWithABadCertificate(Certificates certificate, String reason)
      throws Exception {
    try (Hook hook = Hook.with(certificate.context());
        Subscribed orders = new Subscribed(stack, "webhook", hook.address())) {
      orders.raise("A");

      assertThat(orders.awaitFailure()).startsWith("The certificate of 127.0.0.1").contains(reason);
      assertThat(hook.heard()).isEmpty();
    }
  }

  private Subscribed mailing(Map<String, Object> settings) {
    stack.api().put("/api/mail", "application/json", Stack.json(settings));
    return new Subscribed(stack, "mail", "desk@example.org");
  }
}
