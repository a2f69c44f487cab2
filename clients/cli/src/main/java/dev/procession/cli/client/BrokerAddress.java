package dev.procession.cli.client;

import com.google.common.base.Splitter;
import com.google.common.net.PercentEscaper;
import dev.procession.cli.terminal.Failure;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/**
 * Where an Artemis is, with the percent-encoded parameters of its client. They may hold passwords,
 * so {@link #toString} leaves them out.
 */
public record BrokerAddress(URI uri) {
  private static final String TLS = "sslEnabled=true";

  /** Nothing if the text is no such address. */
  public static Optional<BrokerAddress> parse(String text) {
    String host = "([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?";
    return text.matches("tcp://" + host + "/?(\\?([\\w.~=&;*!,:/+-]|%\\p{XDigit}{2})*)?")
        ? Optional.of(new BrokerAddress(URI.create(text.replace(';', '&'))))
        : Optional.empty();
  }

  public BrokerAddress withTls() {
    return with(TLS);
  }

  public BrokerAddress withPassword(String password) {
    return with("password=" + new PercentEscaper("", false).escape(password));
  }

  public boolean hasTls() {
    return parameters().stream().anyMatch(TLS::equalsIgnoreCase);
  }

  /** Whether the address names a user. */
  public boolean hasUser() {
    return has("user");
  }

  /** Only host, port and TLS: a producer adds a user of its own. */
  public URI withoutSecrets() {
    return URI.create("tcp://" + uri.getRawAuthority() + (hasTls() ? "?" + TLS : ""));
  }

  /** Artemis decodes parameters twice, and would so split a password at an encoded {@code &}. */
  public String forArtemis() {
    String query = Objects.toString(uri.getRawQuery(), "").replace("+", "%2B").replace("%", "%25");
    return "tcp://" + uri.getRawAuthority() + (query.isEmpty() ? "" : "?" + query);
  }

  /** A factory that follows {@link Trust}, unless the address names stores of its own. */
  public ActiveMQConnectionFactory factory() {
    boolean followsTrust = hasTls() && !has("trustStorePath") && !has("keyStorePath");
    BrokerAddress address = followsTrust ? with("useDefaultSslContext=true") : this;
    return new ActiveMQConnectionFactory(address.forArtemis());
  }

  public void checkReachable() {
    try (ActiveMQConnectionFactory factory = factory()) {
      factory.createConnection().close();
    } catch (JMSSecurityException e) {
      throw new Failure(e, "The broker at %s refused its user or password.", this);
    } catch (JMSException e) {
      throw new Failure(e, "%s", unreachableMessage());
    }
  }

  public String unreachableMessage() {
    return "No broker answers at "
        + this
        + (hasTls() ? " with a trusted certificate for that name. See --tls-trust." : ".");
  }

  @Override
  public String toString() {
    return withoutSecrets().toString();
  }

  private BrokerAddress with(String parameter) {
    return new BrokerAddress(URI.create(uri + (uri.getRawQuery() == null ? "?" : "&") + parameter));
  }

  private boolean has(String name) {
    return parameters().stream().anyMatch(parameter -> parameter.startsWith(name + "="));
  }

  private List<String> parameters() {
    return Splitter.on('&').splitToList(Objects.toString(uri.getRawQuery(), ""));
  }
}
