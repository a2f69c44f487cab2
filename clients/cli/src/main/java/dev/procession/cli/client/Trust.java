package dev.procession.cli.client;

import com.google.common.hash.Hashing;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The servers that TLS connections accept, besides those that Java's own authorities vouch for.
 *
 * @param authorities a PEM file with further authorities
 * @param localFingerprint the {@link #fingerprint} of the certificate of a server on this machine.
 *     That server is reached on loopback, which its certificate does not name, so the certificate
 *     is accepted under any name.
 */
public record Trust(@Nullable Path authorities, @Nullable String localFingerprint) {
  public static String fingerprint(Certificate certificate) throws CertificateEncodingException {
    return Hashing.sha256().hashBytes(certificate.getEncoded()).toString();
  }

  /** The certificates of a PEM file, of which there is at least one. */
  public static List<Certificate> certificates(Path file) throws IOException {
    String expected = "Expected certificates in PEM form in " + file + ".";
    try (InputStream in = Files.newInputStream(file)) {
      List<Certificate> found =
          List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
      if (found.isEmpty()) {
        throw new Failure("%s", expected);
      }
      return found;
    } catch (CertificateException e) {
      throw new Failure(e, "%s", expected);
    }
  }

  /**
   * Sets the JVM's default SSL context, since Artemis's client takes no other. Clients that were
   * made earlier keep the earlier context.
   */
  public void install() throws IOException {
    if (authorities == null && localFingerprint == null) {
      return;
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      TrustManager manager = new Manager(managerOf(store()), localFingerprint);
      context.init(null, new TrustManager[] {manager}, null);
      SSLContext.setDefault(context);
    } catch (GeneralSecurityException e) {
      throw new Failure(e, "Cannot set up TLS: %s", Failure.describe(e));
    }
  }

  /** All authorities, in the one type of store that Java reads with no password. */
  public KeyStore store() throws IOException, GeneralSecurityException {
    List<Certificate> all = new ArrayList<>(List.of(managerOf(null).getAcceptedIssuers()));
    if (authorities != null) {
      all.addAll(certificates(authorities));
    }
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (Certificate authority : all) {
      store.setCertificateEntry(fingerprint(authority), authority);
    }
    return store;
  }

  private static X509ExtendedTrustManager managerOf(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
  }

  /** Leaves all but the local certificate to Java's check, which includes the host's name. */
  private static final class Manager extends X509ExtendedTrustManager {
    private final X509ExtendedTrustManager standard;
    private final @Nullable String localFingerprint;

    Manager(X509ExtendedTrustManager standard, @Nullable String localFingerprint) {
      this.standard = standard;
      this.localFingerprint = localFingerprint;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      if (!fingerprint(chain[0]).equals(localFingerprint)) {
        standard.checkServerTrusted(chain, type, engine);
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      if (!fingerprint(chain[0]).equals(localFingerprint)) {
        standard.checkServerTrusted(chain, type, socket);
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      standard.checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
        throws CertificateException {
      standard.checkClientTrusted(chain, type, engine);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      standard.checkClientTrusted(chain, type, socket);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      standard.checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return standard.getAcceptedIssuers();
    }
  }
}
