package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.cli.server.ServerSettings;
import dev.procession.cli.server.Tls;
import dev.procession.ear.stack.Hook;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.QuickSignIn;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.Subscribed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Has a server of its own, since whom a server trusts is fixed when it starts. */
@Order(1)
class EncryptedDeliveryIT {
  private static final String PASSWORD = "of-this-test";
  private static final Map<String, SSLContext> CERTIFICATES = new HashMap<>();
  @TempDir private static Path folder;
  private static Stack stack;

  @BeforeAll
  static void startAServerThatTrustsTwoOfThreeCertificates() throws Exception {
    String trusted = make("right", "ip:127.0.0.1") + make("misnamed", "dns:elsewhere.example");
    make("untrusted", "ip:127.0.0.1");
    Tls tls = new Tls(null, Files.writeString(folder.resolve("trusted.pem"), trusted));
    stack = QuickSignIn.at(new Stack(settings -> with(tls, settings)));
  }

  @AfterAll
  static void stop() {
    stack.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "tls"})
  void mailGoesToAServerWithATrustedCertificate(String security) throws Exception {
    try (MailServer server = new MailServer(security, CERTIFICATES.get("right"));
        Subscribed orders = mailing(server.settings())) {
      orders.raise("A");
      orders.awaitSent();

      assertThat(server.mails()).hasSize(1);
      assertThat(server.signIns()).containsExactly("relay secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "starttls, untrusted, is from no authority that this server trusts",
    "tls, untrusted, is from no authority that this server trusts",
    "starttls, misnamed, is not valid: No subject alternative names matching",
    "tls, misnamed, is not valid: No subject alternative names matching"
  })
  void neitherMailNorPasswordGoesToAServerWithABadCertificate(
      String security, String certificate, String reason) throws Exception {
    try (MailServer server = new MailServer(security, CERTIFICATES.get(certificate));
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
    try (Hook hook = Hook.with(CERTIFICATES.get("right"));
        Subscribed orders = new Subscribed(stack, "webhook", hook.address())) {
      orders.raise("A");
      orders.awaitSent();

      assertThat(hook.heard()).containsExactly("alerts: A is late");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "untrusted, is from no authority that this server trusts",
    "misnamed, is not valid: No subject alternative names matching"
  })
  void noAlertGoesToAWebhookWithABadCertificate(String certificate, String reason)
      throws Exception {
    try (Hook hook = Hook.with(CERTIFICATES.get(certificate));
        Subscribed orders = new Subscribed(stack, "webhook", hook.address())) {
      orders.raise("A");

      assertThat(orders.awaitFailure()).startsWith("The certificate of 127.0.0.1").contains(reason);
      assertThat(hook.heard()).isEmpty();
    }
  }

  private static Subscribed mailing(Map<String, Object> settings) {
    stack.api().put("/api/mail", "application/json", Stack.json(settings));
    return new Subscribed(stack, "mail", "desk@example.org");
  }

  /** Makes a self-signed certificate for a host as keytool names it, and returns it as PEM. */
  private static String make(String name, String host) throws Exception {
    Path file = folder.resolve(name + ".p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", name));
    command.addAll(List.of("-dname", "CN=" + name, "-ext", "san=" + host));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    CERTIFICATES.put(name, context);
    return "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
        .formatted(Base64.getMimeEncoder().encodeToString(store.getCertificate(name).getEncoded()));
  }

  private static ServerSettings with(Tls tls, ServerSettings others) {
    return new ServerSettings(
        others.folder(),
        others.ports(),
        others.database(),
        others.broker(),
        others.password(),
        others.deployments(),
        others.jvmOptions(),
        tls,
        others.launch());
  }
}
