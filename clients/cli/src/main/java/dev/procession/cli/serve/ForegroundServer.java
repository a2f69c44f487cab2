package dev.procession.cli.serve;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.BrokerAddress;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.client.Trust;
import dev.procession.cli.local.DataFolder;
import dev.procession.cli.local.RunningServer;
import dev.procession.cli.server.Server;
import dev.procession.cli.server.ServerSettings;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** A server that lives as long as this process: other commands find it, and a signal stops it. */
final class ForegroundServer implements Closeable {
  private final ServerSettings settings;
  private final ResultPrinter output;
  private final boolean firstStart;
  private final Server server;
  private final RunningServer published;
  private final Thread onSignal = new Thread(this::stopAndExit, "stop");

  /** The password of {@code admin}, if it is known to be right. */
  private @Nullable String password;

  ForegroundServer(ServerSettings settings, ResultPrinter output) throws IOException {
    this.settings = settings;
    this.output = output;
    firstStart = !Files.exists(settings.folder().adminPassword());
    server = new Server(settings, output.notes());
    Trust trust = settings.tls().trust();
    published =
        RunningServer.of(
            settings.folder(),
            server.api().address(),
            server.broker().address(),
            trust.localFingerprint(),
            trust.authorities());
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** Returns once events are taken. */
  void start() throws IOException {
    output.note("Starting Procession on %s ...", settings.folder());
    if (!published.publish()) {
      output.note("Other commands need --data to find this server: no home folder is writable.");
    }
    server.start();
    findAdminPassword();
  }

  /** One of the server's addresses, with the password that {@code admin} really has. */
  Endpoint signedIn(Endpoint endpoint) {
    if (password == null) {
      throw new Failure("Expected the password of admin in PROCESSION_PASSWORD.");
    }
    return new Endpoint(endpoint.address(), endpoint.user(), password);
  }

  Server server() {
    return server;
  }

  /** Says how to reach the server. A random password is shown when it is new, or on request. */
  void printAccess(boolean showPassword) {
    boolean chosen = password != null && password.equals(settings.password());
    String shown = !chosen && (firstStart || showPassword) ? password : null;
    URI broker = new BrokerAddress(published.broker()).withoutSecrets();
    Map<String, @Nullable Object> access = new LinkedHashMap<>();
    access.put("url", published.url());
    access.put("broker", broker);
    access.put("user", Endpoint.ADMIN);
    access.put("password", shown);
    String whereToFind = chosen ? "as given" : "in " + settings.folder().adminPassword();
    output.result(
        access,
        () -> {
          output.line("Procession is ready. Ctrl-C stops it.");
          output.line("  URL:      %s", published.url());
          output.line("  Broker:   %s", broker);
          output.line("  User:     %s", Endpoint.ADMIN);
          if (password != null) {
            output.line("  Password: %s", shown == null ? "(" + whereToFind + ")" : shown);
          }
        });
  }

  void awaitSignal() {
    server.awaitClosing(ChronoUnit.CENTURIES.getDuration());
  }

  @Override
  public void close() throws IOException {
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException signalled) {
      // That thread ends the process. Whatever failed in this one did so because of the signal.
      Uninterruptibles.joinUninterruptibly(onSignal);
    }
    stop();
  }

  /** Only the first start of a database sets the password, so ask the server which one holds. */
  private void findAdminPassword() throws IOException {
    String offered = server.api().password();
    Optional<String> stored = DataFolder.read(settings.folder().adminPassword());
    if (accepts(offered)) {
      password = offered;
      DataFolder.write(settings.folder().adminPassword(), offered);
      return;
    }
    output.note("The database already has its users, and they keep their passwords.");
    password = stored.filter(this::accepts).orElse(null);
    if (password == null) {
      Files.deleteIfExists(settings.folder().adminPassword());
      output.note(
          "Commands on this machine need that of admin in PROCESSION_PASSWORD, or in %s.",
          settings.folder().adminPassword());
    }
  }

  /** Waits while the server will not tell, as in an outage or after too many failed sign-ins. */
  private boolean accepts(String candidate) {
    while (true) {
      try {
        new Api(new Endpoint(published.url(), Endpoint.ADMIN, candidate)).get("/api/tokens");
        return true;
      } catch (Api.Refusal refusal) {
        if (refusal.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
          return false;
        }
        if (refusal.status() == HttpURLConnection.HTTP_FORBIDDEN) {
          return true;
        }
        if (server.awaitClosing(Duration.ofSeconds(1))) {
          throw refusal;
        }
      }
    }
  }

  private void stop() throws IOException {
    server.close();
    published.withdraw();
  }

  /** A stop that was asked for is a success, which the JVM would report as 130 or 143. */
  private void stopAndExit() {
    int status = ExitCode.OK;
    try {
      output.note("Stopping ...");
      stop();
      output.note("Stopped.");
    } catch (IOException | RuntimeException e) {
      output.note("%s", Failure.describe(e));
      status = ExitCode.SOFTWARE;
    }
    Runtime.getRuntime().halt(status);
  }
}
