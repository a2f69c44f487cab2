package dev.procession.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import de.dentrassi.crypto.pem.PemKeyStoreProvider;
import dev.procession.cli.client.Trust;
import dev.procession.cli.terminal.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The key and the chain of certificates with which a server speaks TLS. */
public final class TlsIdentity {
  private final PrivateKey key;
  private final List<Certificate> chain;
  private final String fingerprint;

  private TlsIdentity(PrivateKey key, List<Certificate> chain) throws GeneralSecurityException {
    this.key = key;
    this.chain = chain;
    fingerprint = Trust.fingerprint(chain.get(0));
  }

  /** Reads two PEM files. A key of another certificate would else fail only in each handshake. */
  public static TlsIdentity read(Path certificates, Path keyFile) throws IOException {
    List<Certificate> chain = Trust.certificates(certificates);
    byte[] both =
        Bytes.concat(
            Files.readAllBytes(certificates), "\n".getBytes(UTF_8), Files.readAllBytes(keyFile));
    if (!(keyIn(both) instanceof PrivateKey key)) {
      throw new Failure("Expected an RSA or EC key in PEM form, not encrypted, in %s.", keyFile);
    }
    try {
      if (!matches(key, chain.get(0))) {
        throw new Failure(
            "Expected %s to hold the key of the first certificate in %s.", keyFile, certificates);
      }
      return new TlsIdentity(key, chain);
    } catch (GeneralSecurityException e) {
      throw new Failure(e, "Cannot use the key in %s: %s", keyFile, Failure.describe(e));
    }
  }

  String fingerprint() {
    return fingerprint;
  }

  /** The key and the chain in the form that WildFly reads. */
  KeyStore store(char[] password) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("server", key, password, chain.toArray(Certificate[]::new));
    return store;
  }

  private static @Nullable Key keyIn(byte[] pem) {
    try {
      KeyStore store = KeyStore.getInstance("PEM", new PemKeyStoreProvider());
      store.load(new ByteArrayInputStream(pem), null);
      return store.getKey("pem", null);
    } catch (IOException | GeneralSecurityException | RuntimeException noKey) {
      return null;
    }
  }

  private static boolean matches(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
      return false;
    }
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    try {
      return signature.verify(signed);
    } catch (SignatureException ofAnotherLength) {
      return false;
    }
  }
}
