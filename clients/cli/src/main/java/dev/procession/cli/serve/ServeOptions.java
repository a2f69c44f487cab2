package dev.procession.cli.serve;

import dev.procession.cli.client.BrokerAddress;
import dev.procession.cli.server.Installation;
import dev.procession.cli.server.LaunchOptions;
import dev.procession.cli.server.Ports;
import dev.procession.cli.server.ServerSettings;
import dev.procession.cli.server.Tls;
import dev.procession.cli.server.TlsIdentity;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.PasswordArgument;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A mixin with the flags of {@code serve} and {@code demo}. */
@Command(
    defaultValueProvider = EnvironmentDefaults.class,
    footer = {
      "",
      "Each flag has a variable, as --jms-port has PROCESSION_JMS_PORT. That of --broker is",
      "PROCESSION_EXTERNAL_BROKER. With _FILE appended, a variable names a file with the value.",
      "Give passwords in one of these ways, since all users can read a command line."
    })
final class ServeOptions {
  static final int LONGEST_STOP_SECONDS = 600;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Mixin private StoreOptions store = new StoreOptions();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "For pages and API. Default: 8080. 0 picks a free one.")
  private int port = 8080;

  @Option(
      names = "--jms-port",
      paramLabel = "PORT",
      description = "For the broker. Default: 61616.")
  private int jmsPort = 61616;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where both listen. Default: 127.0.0.1.")
  private InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(
      names = "--password",
      parameterConsumer = PasswordArgument.class,
      paramLabel = "TEXT",
      description = "That of admin, which a database's first start sets. Default: a random one.")
  private @Nullable String password;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "A certificate and its chain, in PEM. Both ports then speak only TLS.")
  private @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its key, in PEM.")
  private @Nullable Path key;

  @Option(
      names = "--tls-trust",
      paramLabel = "FILE",
      description = "Authorities to trust besides Java's, in PEM: for --broker, mail and webhooks.")
  private @Nullable Path authorities;

  @Option(
      names = "--db-connections",
      paramLabel = "COUNT",
      description = "The most connections to the database. Default: 32.")
  private int connections = 32;

  @Option(
      names = "--db-option",
      paramLabel = "NAME=VALUE",
      split = "\\s+(?=[\\w.]+=)",
      hideParamSyntax = true,
      description = "A setting of the embedded PostgreSQL. May be repeated.")
  private List<String> databaseOptions = new ArrayList<>();

  @Option(
      names = "--broker",
      paramLabel = "URL",
      description = "Replaces the embedded Artemis: tcp://HOST:61616?user=NAME&sslEnabled=true")
  private @Nullable String broker;

  @Option(
      names = "--broker-password",
      parameterConsumer = PasswordArgument.class,
      paramLabel = "TEXT",
      description = "That user's password.")
  private @Nullable String brokerPassword;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "The server's largest heap. Default: 1g.")
  private @Nullable String heap;

  @Option(
      names = "--facts-memory",
      paramLabel = "SIZE",
      description = "The memory for filters and breakdowns, outside the heap. Default: 512m.")
  private @Nullable String factsMemory;

  @Option(
      names = "--threads",
      paramLabel = "COUNT",
      description = "The threads that run models and monitors. Default: 8.")
  private int threads = 8;

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      split = "\\s+(?=-)",
      hideParamSyntax = true,
      description = "Another option for the server's JVM. May be repeated.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "warn, info or debug. Default: info.")
  private LogLevel logLevel = LogLevel.INFO;

  @Option(names = "--log-console", description = "Also write the log to standard error.")
  private boolean logsToConsole;

  @Option(
      names = "--stop-timeout",
      paramLabel = "SECONDS",
      description = "How long a stop may drain before the server is killed. Default: 60.")
  private int stopSeconds = (int) LaunchOptions.STANDARD.stopTimeout().toSeconds();

  /** Procession's own level. Libraries never go below INFO, where they would log passwords. */
  enum LogLevel {
    WARN,
    INFO,
    DEBUG
  }

  ServerSettings settings() throws IOException {
    check();
    return new ServerSettings(
        store.folder(),
        new Ports(bind, port, jmsPort),
        store.database(),
        externalBroker(),
        password,
        List.of(Installation.standard().ear()),
        allJvmOptions(),
        new Tls(
            certificate == null || key == null ? null : TlsIdentity.read(certificate, key),
            authorities == null ? null : authorities.toAbsolutePath()),
        new LaunchOptions(Duration.ofSeconds(stopSeconds), logsToConsole, databaseOptions));
  }

  private void check() {
    expect((certificate == null) == (key == null), "--tls-cert and --tls-key together");
    expect(!String.valueOf(key).contains("-----"), "a file's name in --tls-key, not its text");
    String database = store.database();
    expect(brokerPassword == null || broker != null, "--broker with --broker-password");
    expect(databaseOptions.isEmpty() || database == null, "no --db-option with --db");
    expect(
        databaseOptions.stream().allMatch(option -> option.matches("[\\w.]+=.*")),
        "--db-option NAME=VALUE");
    expect(password == null || !password.isEmpty(), "a --password that is not empty");
    expect(heap == null || heap.matches("\\d+[kKmMgGtT]?"), "a --heap such as 512m or 4g");
    expect(
        factsMemory == null || factsMemory.matches("[1-9]\\d{2,6}[mM]|[1-9]\\d{0,3}[gG]"),
        "a --facts-memory of at least 100m, such as 512m or 4g");
    expect(connections >= 16, "at least 16 --db-connections");
    expect(threads >= 1, "at least 1 of --threads");
    expect(
        stopSeconds >= 1 && stopSeconds <= LONGEST_STOP_SECONDS,
        "a --stop-timeout from 1 to " + LONGEST_STOP_SECONDS);
  }

  private void expect(boolean holds, String what) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), "Expected " + what + ".");
    }
  }

  private @Nullable URI externalBroker() {
    if (broker == null) {
      return null;
    }
    String expected =
        "Expected --broker tcp://HOST:61616?user=NAME&password=TEXT, with both percent-encoded.";
    BrokerAddress address = BrokerAddress.parse(broker).orElseThrow(() -> new Failure(expected));
    return (brokerPassword == null ? address : address.withPassword(brokerPassword)).uri();
  }

  private List<String> allJvmOptions() {
    List<String> options = new ArrayList<>();
    options.add("-Dprocession.database.connections=" + connections);
    options.add("-Dprocession.threads=" + threads);
    options.add("-Dprocession.log.level=" + logLevel);
    options.add("-Dprocession.log.libraries=" + (logLevel == LogLevel.DEBUG ? "INFO" : "WARN"));
    if (factsMemory != null) {
      options.add("-Dprocession.facts.memory=" + factsMemory + "iB");
    }
    options.addAll(jvmOptions);
    if (heap != null) {
      options.add("-Xmx" + heap);
    }
    return options;
  }
}
