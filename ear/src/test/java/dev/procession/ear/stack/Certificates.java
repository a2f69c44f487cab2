package dev.procession.ear.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.server.ServerSettings;
import dev.procession.cli.server.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Self-signed certificates for mail servers and webhooks. The shared server trusts the first two.
 */
public enum Certificates {
  RIGHT("ip:127.0.0.1"),
  MISNAMED("dns:elsewhere.example"),
  UNTRUSTED("ip:127.0.0.1");

  private static final String PASSWORD = "of-this-test";

  private final SSLContext context;
  private final String pem;

  /** Takes the host as keytool names it. */
  Certificates(String host) {
    try {
      Path file =
          Files.createTempDirectory(Rig.inCheckout("ear/target"), "keys").resolve("store.p12");
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "own"));
      command.addAll(List.of("-dname", "CN=" + name(), "-ext", "san=" + host));
      command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
      assertThat(new ProcessBuilder(command).start().onExit().join().exitValue()).isZero();
      KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, PASSWORD.toCharArray());
      context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      pem =
          "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
              .formatted(
                  Base64.getMimeEncoder().encodeToString(store.getCertificate("own").getEncoded()));
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For a server that presents this certificate. */
  public SSLContext context() {
    return context;
  }

  static ServerSettings trustedBy(ServerSettings others) {
    try {
      Path trusted =
          Files.writeString(
              others.folder().path().resolve("trusted.pem"), RIGHT.pem + MISNAMED.pem);
      return new ServerSettings(
          others.folder(),
          others.ports(),
          others.database(),
          others.broker(),
          others.password(),
          others.deployments(),
          others.jvmOptions(),
          new Tls(null, trusted),
          others.launch());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
