package dev.procession.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.client.EventSender;
import dev.procession.cli.client.Trust;
import dev.procession.cli.local.DataFolder;
import dev.procession.cli.server.ExternalDatabase;
import dev.procession.cli.server.Installation;
import dev.procession.cli.server.Ports;
import dev.procession.cli.server.Postgres;
import dev.procession.cli.server.TlsIdentity;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The unpacked archive, in a path with spaces. All its servers use one PostgreSQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ArchiveIT {
  private static final Path ROOT = Path.of(System.getProperty("procession.root"));
  private static final Path ENTRY = ROOT.resolve("docker/entry.sh");
  private static final String PASSWORD = "admin-secret";

  private final List<Operator> operators = new CopyOnWriteArrayList<>();
  private Path folder;
  private Path installation;
  private List<String> unpacked;
  private Postgres postgres;
  private Certificate ofLoopback;
  private Certificate ofAnotherName;

  @BeforeAll
  void unpackAndStartADatabase() throws Exception {
    String name = System.getProperty("procession.name");
    Path target = ROOT.resolve("archive/target");
    folder = Files.createDirectories(target.resolve("a folder " + System.nanoTime()));
    ProcessBuilder tar = new ProcessBuilder("tar", "xf", target.resolve(name + ".tar").toString());
    assertThat(tar.directory(folder.toFile()).start().waitFor()).isZero();
    installation = folder.resolve(name);
    unpacked = installed();
    ofLoopback = Certificate.make(folder.resolve("loopback"), "ip:127.0.0.1");
    ofAnotherName = Certificate.make(folder.resolve("other"), "dns:monitor.example");
    postgres =
        new Postgres(
            new Installation(installation.resolve("server")),
            new DataFolder(Files.createDirectory(folder.resolve("external"))));
    postgres.start();
  }

  @AfterEach
  void leaveTheInstallationAsItWas() throws IOException {
    assertThat(installed()).isEqualTo(unpacked);
  }

  @AfterAll
  void removeAll() throws Exception {
    for (Operator operator : operators) {
      operator.leave();
    }
    postgres.stop();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Test
  @Order(1)
  void aContainerRunsOnAnExternalDatabaseAndATlsBrokerAndLogsNoSecret() throws Exception {
    Operator operator = newOperator();
    try (GuardedBroker broker = new GuardedBroker(folder.resolve("broker"), ofLoopback)) {
      operator
          .set("PROCESSION_DB", postgres.url().replaceFirst("&password=.*", ""))
          .set("PROCESSION_DB_PASSWORD_FILE", folder.resolve("external/database.password"))
          .set("PROCESSION_EXTERNAL_BROKER", broker.address())
          .set("PROCESSION_BROKER_PASSWORD", GuardedBroker.PASSWORD)
          .set("PROCESSION_LOG_LEVEL", "debug");
      assertThat(operator.runProgram(1, ENTRY)).contains("PROCESSION_PASSWORD");
      operator.set("PROCESSION_PASSWORD", PASSWORD);
      assertThat(operator.runProgram(1, ENTRY)).contains("trusted certificate");

      JsonNode access = operator.start(ENTRY, "--tls-trust", ofLoopback.pem());
      operator.run(0, "ready");
      sendAndAwait(operator, 1);

      assertThat(operator.terminate()).isZero();
      String log = Files.readString(operator.data().resolve("logs/server.log"));
      assertThat(access + operator.errors() + log)
          .doesNotContain(PASSWORD, "broker-secret", postgres.url().replaceFirst(".*=", ""));
      assertThat(operator.errors()).contains("Successfully applied", "Stopped.");
      assertThat(log).as("WildFly stops in order").contains("WFLYSRV0050");
    }
  }

  @Test
  @Order(2)
  void aNodeThatJoinsOverTlsPrintsNoPasswordAndItsCommandsSignIn() throws Exception {
    Operator operator = newOperator();
    JsonNode access =
        operator
            .set("PROCESSION_DB", postgres.url())
            .set("PROCESSION_TLS_CERT", ofAnotherName.pem())
            .set("PROCESSION_TLS_KEY", ofAnotherName.key())
            .start(installation.resolve("bin/procession"), "serve");
    Path file = operator.data().resolve("admin.password");
    assertThat(access.path("password").isNull()).isTrue();
    assertThat(operator.errors()).contains(file.toString());
    assertThat(file).doesNotExist();

    Files.writeString(file, PASSWORD);
    sendAndAwait(operator, 2);

    String url = access.path("url").asText();
    assertThat(cookieFrom(url)).endsWith("; Secure");
    Operator remote = newOperator();
    assertThat(remote.run(1, "ready", "--url", url, "--tls-trust", ofAnotherName.pem()))
        .as("Elsewhere the certificate must also have the right name")
        .contains("trusted certificate", "127.0.0.1");
    Api plain = new Api(new Endpoint(URI.create(url.replace("https:", "http:")), "nobody", ""));
    assertThatThrownBy(() -> plain.get("/health/ready")).hasMessageStartingWith("The call to");
    assertThat(operator.terminate()).isZero();
  }

  /** Has a database of its own, and so can run beside the other tests. */
  @Test
  @Execution(ExecutionMode.CONCURRENT)
  void aStockWildFlyCountsAnEventThatIsSentOverJms() throws Exception {
    Operator operator = newOperator().set("JAVA_OPTS", StockWildFly.JAVA_OPTIONS);
    StockWildFly wildFly = StockWildFly.unpack(folder.resolve("stock"));
    operator.runProgram(0, installation.resolve("bin/deploy-to-wildfly"), wildFly.home());
    try (Connection database = DriverManager.getConnection(postgres.url())) {
      database.createStatement().execute("CREATE DATABASE stock");
    }
    operator
        .set("PROCESSION_DB", postgres.url().replace("/postgres?", "/stock?"))
        .set("PROCESSION_PASSWORD", PASSWORD);

    Ports ports = wildFly.start(operator);
    try (EventSender sender = new EventSender(new Endpoint(ports.broker(), "admin", PASSWORD))) {
      sender.send(event(1), null);
      sender.commit();
    }

    Api api = new Api(new Endpoint(ports.url(), "admin", PASSWORD));
    while (api.find("/api/processes/p").path("events").asInt() != 1) {
      Thread.sleep(50);
    }
    Path file = folder.resolve("p.parquet");
    Files.copy(api.download("/api/processes/p/export/events?format=parquet"), file);
    assertThat(operator.run(0, "import", file, "--process=p", "--dry-run"))
        .as("Both WildFly and the command find DuckDB's library")
        .contains("1 event from Parquet");
    assertThat(operator.errors()).as("WildFly starts with no error").contains("WFLYSRV0025");
    operator.terminate();
  }

  @Test
  void itHoldsNeitherEsperNorTheBenchmarks() {
    assertThat(unpacked)
        .anyMatch(file -> file.contains("procession-engine"))
        .noneMatch(file -> file.matches("(?i).*(esper|bench).*"));
  }

  @Test
  void itHoldsDuckDbsLibraryOnce() {
    assertThat(unpacked).filteredOn(file -> file.contains("libduckdb")).hasSize(1);
  }

  @Test
  void aKeyOfAnotherCertificateIsRefused() {
    assertThatThrownBy(() -> TlsIdentity.read(ofLoopback.pem(), ofAnotherName.key()))
        .hasMessageContaining("to hold the key of the first certificate");
  }

  @Test
  void aMalformedDatabaseUrlIsNotQuoted() {
    String url = "jdbc:postgresql://127.0.0.1/a/b?password=db-secret";

    assertThatThrownBy(() -> ExternalDatabase.checkReachable(url))
        .hasMessageStartingWith("Expected --db")
        .hasMessageNotContaining("db-secret")
        .hasNoCause();
  }

  private Operator newOperator() throws IOException {
    Operator operator = new Operator(Files.createTempDirectory(folder, "home "), installation);
    operators.add(operator);
    return operator;
  }

  /** Starts the database's instance of this number over JMS, and asks for it over HTTP. */
  private void sendAndAwait(Operator operator, int instance) throws Exception {
    Path file = Files.writeString(folder.resolve("event"), event(instance));
    operator.run(0, "send", file);
    while (!operator.run(0, "verify").contains("no differences in " + instance + " instance")) {
      Thread.sleep(100);
    }
  }

  private static String event(int instance) {
    return """
        {"specversion":"1.0","source":"t","id":"%s","type":"A","process":"p","subject":"%s"}
        """
        .formatted(instance, instance);
  }

  private String cookieFrom(String url) throws Exception {
    new Trust(null, Trust.fingerprint(Trust.certificates(ofAnotherName.pem()).get(0))).install();
    HttpRequest signIn =
        HttpRequest.newBuilder(URI.create(url + "/login"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString("user=admin&password=" + PASSWORD))
            .build();
    return HttpClient.newHttpClient()
        .send(signIn, BodyHandlers.discarding())
        .headers()
        .firstValue("Set-Cookie")
        .orElseThrow();
  }

  /** The name and the time of change of all that is in the installation. */
  private List<String> installed() throws IOException {
    try (Stream<Path> files = Files.walk(installation)) {
      return files
          .map(file -> installation.relativize(file) + " " + file.toFile().lastModified())
          .sorted()
          .toList();
    }
  }
}
