package dev.procession.cli.server;

import dev.procession.cli.client.Trust;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import org.jspecify.annotations.Nullable;

/**
 * A server's use of TLS.
 *
 * @param identity makes its pages and its own broker speak TLS, and nothing else
 * @param authorities a PEM file with authorities that it trusts besides Java's, when it connects
 */
public record Tls(@Nullable TlsIdentity identity, @Nullable Path authorities) {
  public static final Tls NONE = new Tls(null, null);

  /** The name that {@code tls.yaml} knows too. */
  private static final String IDENTITY_STORE = "identity.p12";

  static final String TRUST_STORE = "trust.jks";

  /** What a command needs to reach this server and its broker from this machine. */
  public Trust trust() {
    return new Trust(authorities, identity == null ? null : identity.fingerprint());
  }

  /** Writes the stores that WildFly reads, into a folder that is closed to other users. */
  void writeStores(Path folder, String password) throws IOException {
    try {
      if (identity != null) {
        write(identity.store(password.toCharArray()), folder.resolve(IDENTITY_STORE), password);
      }
      if (authorities != null) {
        write(trust().store(), folder.resolve(TRUST_STORE), password);
      }
    } catch (GeneralSecurityException e) {
      throw new IOException("Cannot prepare TLS: " + e.getMessage(), e);
    }
  }

  private static void write(KeyStore store, Path file, String password)
      throws IOException, GeneralSecurityException {
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password.toCharArray());
    }
  }
}
