package dev.procession.cli.client;

import com.google.common.base.Strings;
import dev.procession.cli.local.DataFolder;
import dev.procession.cli.local.RunningServer;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.PasswordArgument;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/**
 * A mixin that finds the server: by flags, by the environment, or else on this machine. The
 * password in a data folder goes only to that folder's own server.
 */
public final class ServerOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      defaultValue = "${env:PROCESSION_URL}",
      converter = HttpAddress.class,
      description = "The server, or $PROCESSION_URL. Default: the one on this machine.")
  private @Nullable URI url;

  @Option(
      names = "--broker",
      paramLabel = "URL",
      defaultValue = "${env:PROCESSION_BROKER}",
      converter = JmsAddress.class,
      description = "Its broker, as tcp://HOST:61616, or $PROCESSION_BROKER.")
  private @Nullable URI broker;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      defaultValue = "${env:PROCESSION_USER:-admin}",
      description = "Who signs in, or $PROCESSION_USER. Default: admin.")
  private String user = Endpoint.ADMIN;

  // Not a default value, because picocli would expand any variables in it.
  @Option(
      names = "--password",
      paramLabel = "TEXT",
      parameterConsumer = PasswordArgument.class,
      description = "The user's password, or $PROCESSION_PASSWORD.")
  private @Nullable String password;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      defaultValue = "${env:PROCESSION_DATA}",
      description = "Chooses among the servers on this machine, or $PROCESSION_DATA.")
  private @Nullable Path data;

  @Option(
      names = "--tls-trust",
      paramLabel = "FILE",
      defaultValue = "${env:PROCESSION_TLS_TRUST}",
      description = "Authorities to trust besides Java's, in PEM, or $PROCESSION_TLS_TRUST.")
  private @Nullable String authorities;

  /** An address, and the server on this machine that it belongs to. */
  private record Located(URI address, Optional<RunningServer> local) {}

  public Api api() throws IOException {
    return new Api(signIn(findApi()));
  }

  /** For the routes that need no sign-in. */
  public Api anonymousApi() throws IOException {
    return new Api(new Endpoint(findApi().address(), user, ""));
  }

  /** An external broker has users of its own, so a command signs in as the local server does. */
  public Endpoint broker() throws IOException {
    Located located =
        broker == null && url != null
            ? findByOtherAddress(url, RunningServer::url, RunningServer::broker, "--broker")
            : find(broker, RunningServer::broker);
    BrokerAddress address = new BrokerAddress(located.address());
    if (!address.hasUser()) {
      return signIn(located);
    }
    return broker != null || user.equals(Endpoint.ADMIN)
        ? new Endpoint(located.address(), user, "")
        : signIn(new Located(address.withoutSecrets(), located.local()));
  }

  private Located findApi() throws IOException {
    return url == null && broker != null
        ? findByOtherAddress(broker, RunningServer::broker, RunningServer::url, "--url")
        : find(url, RunningServer::url);
  }

  /** Finds the broker from the API's address, or the reverse. Only a local server can tell both. */
  private Located findByOtherAddress(
      URI given,
      Function<RunningServer, URI> kind,
      Function<RunningServer, URI> wanted,
      String flag)
      throws IOException {
    RunningServer local =
        localAt(given, kind)
            .orElseThrow(
                () -> new Failure("Expected %s for the server at %s.", flag, given.getAuthority()));
    return installTrust(new Located(wanted.apply(local), Optional.of(local)));
  }

  private Located find(@Nullable URI given, Function<RunningServer, URI> kind) throws IOException {
    Optional<RunningServer> local = given == null ? RunningServer.find(data) : localAt(given, kind);
    URI address = given == null ? kind.apply(local.orElseThrow(this::noServer)) : given;
    return installTrust(new Located(address, local));
  }

  private Located installTrust(Located located) throws IOException {
    Optional<Path> file =
        Optional.ofNullable(Strings.emptyToNull(authorities))
            .or(() -> located.local().map(RunningServer::authorities))
            .map(Path::of);
    new Trust(file.orElse(null), located.local().map(RunningServer::certificate).orElse(null))
        .install();
    return located;
  }

  private Endpoint signIn(Located located) throws IOException {
    Optional<String> secret =
        Optional.ofNullable(password == null ? System.getenv("PROCESSION_PASSWORD") : password)
            .filter(text -> !text.isEmpty());
    Optional<Path> file =
        located
            .local()
            .filter(local -> user.equals(Endpoint.ADMIN))
            .map(local -> local.folder().adminPassword());
    if (secret.isEmpty() && file.isPresent()) {
      secret = DataFolder.read(file.get());
    }
    Endpoint endpoint = new Endpoint(located.address(), user, secret.orElse(""));
    if (secret.isEmpty()) {
      throw new Failure(
          "Expected the password of %s in PROCESSION_PASSWORD or --password%s.",
          endpoint, file.map(path -> ", or in " + path).orElse(""));
    }
    return endpoint;
  }

  private Optional<RunningServer> localAt(URI address, Function<RunningServer, URI> kind)
      throws IOException {
    String wanted = address.getAuthority().replaceFirst("^localhost:", "127.0.0.1:");
    return RunningServer.running(data).stream()
        .filter(local -> kind.apply(local).getAuthority().equals(wanted))
        .findFirst();
  }

  private Failure noServer() {
    return new Failure(
        "No server is running %s. Start one with 'procession serve', or name one with --url.",
        data == null ? "on this machine" : "on " + data);
  }

  static final class HttpAddress implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      if (!text.matches("https?://[^/\\s?#]+([/?]\\S*)?")) {
        throw new TypeConversionException(
            "expected an address such as http://HOST:8080, but found '" + text + "'");
      }
      return URI.create(text);
    }
  }

  /** Its error does not quote the text, which may hold a password. */
  static final class JmsAddress implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) {
      return BrokerAddress.parse(text)
          .orElseThrow(
              () -> new TypeConversionException("expected an address such as tcp://HOST:61616"))
          .uri();
    }
  }
}
