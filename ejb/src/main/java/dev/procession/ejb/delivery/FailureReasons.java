package dev.procession.ejb.delivery;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;

/** Says why a mail server or a webhook was not reached, in words for the list of subscriptions. */
public final class FailureReasons {
  private FailureReasons() {}

  /**
   * The reason for a failure.
   *
   * @param peer its host and port
   */
  public static String of(String peer, Exception failure) {
    if (has(failure, UnknownHostException.class)
        || has(failure, UnresolvedAddressException.class)) {
      return "The host name of " + peer + " is unknown";
    }
    if (has(failure, ConnectException.class)) {
      return "Nothing answers at " + peer;
    }
    if (has(failure, CertPathBuilderException.class)) {
      return "The certificate of " + peer + " is from no authority that this server trusts";
    }
    if (has(failure, CertificateException.class)) {
      return "The certificate of " + peer + " is not valid: " + innermost(failure);
    }
    if (has(failure, SSLException.class)) {
      return "No encrypted connection to " + peer + " could be made: " + innermost(failure);
    }
    return "The delivery to " + peer + " failed: " + innermost(failure);
  }

  /** The message of the first cause, in one line. Libraries wrap a server's own words in theirs. */
  public static String innermost(Exception failure) {
    Throwable root = Throwables.getRootCause(failure);
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(
            requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()), ' ');
  }

  private static boolean has(Exception failure, Class<? extends Exception> cause) {
    return Throwables.getCausalChain(failure).stream().anyMatch(cause::isInstance);
  }
}
