package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Backlog;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.server.OsProcesses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The command as its own process. It runs from the built jar, since the script would build. */
class LauncherIT {
  private Path folder;

  @BeforeEach
  void makeAFolder() throws IOException {
    folder =
        Files.createTempDirectory(Files.createDirectories(Rig.inCheckout("target")), "a home ");
  }

  @AfterEach
  void stopWhateverRuns() throws Exception {
    command("stop").start().waitFor();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Test
  void theDemoMovesSurvivesSignalNineAndStopsAllThatItStarted() throws Exception {
    Process demo = start("demo");
    JsonNode access = new ObjectMapper().readTree(demo.inputReader().readLine());
    String password = access.path("password").asText();
    Api api = api(access, password);
    long orders = orders(api);
    assertThat(orders).isGreaterThan(100);
    assertThat(api.get("/api/processes/sales/kpis/parcelsEach").path("value").asDouble())
        .as("Parcels, which come through a link")
        .isGreaterThan(1.5);
    assertThat(
            api.get("/api/processes/orders/conformance").path("items").findValuesAsText("activity"))
        .containsExactlyInAnyOrder("Shipped", "Released");
    assertThat(api.get("/api/processes/customers").path("instances").asInt()).isGreaterThan(50);
    Rig.await("another order", () -> orders(api) > orders);
    api.post("/api/events", "application/json", BodyPublishers.ofString(Numbered.event("A", 1)));

    demo.destroyForcibly().waitFor();
    OsProcesses.kill(running());
    Process serve = start("serve", "--jvm-option=" + String.join(" ", Rig.JVM_OPTIONS));
    Api again = api(new ObjectMapper().readTree(serve.inputReader().readLine()), password);
    again.post("/api/events", "application/json", BodyPublishers.ofString(Numbered.event("A", 1)));
    Backlog.awaitEmpty(again, Rig.TIMEOUT);
    assertThat(again.get("/api/processes/numbered").path("events").asInt()).isOne();
    assertThat(orders(again)).isGreaterThan(orders);
    assertThat(output(command("verify"), 0))
        .contains("orders: no differences", "sales: no differences");
    assertThat(output(command("serve", "--port=0"), 1)).contains("already running");

    assertThat(running()).isNotEmpty();
    again.put(
        "/api/processes/numbered/model",
        "application/yaml",
        BodyPublishers.ofString("{process: numbered, batch: {age: 1h, quiet: 1h}}"));
    again.post("/api/events", "application/json", BodyPublishers.ofString(Numbered.event("A", 2)));
    assertThat(output(command("stop"), 0)).contains("Stopped");
    assertThat(serve.waitFor()).isZero();
    assertThat(running()).isEmpty();
    assertThat(folder.resolve("data/logs/server.log"))
        .content()
        .as("Work that is held at the stop is no failure")
        .doesNotContain("RejectedExecutionException");
  }

  @Test
  void aBusyPortGetsOneLine() throws Exception {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(output(command("serve", "--port=" + busy.getLocalPort()), 1))
          .hasLineCount(1)
          .contains("port " + busy.getLocalPort(), "--port");
    }
  }

  @Test
  void aMissingJdkGetsOneLine() throws Exception {
    ProcessBuilder script = new ProcessBuilder(Rig.inCheckout("procession").toString(), "demo");
    script.environment().put("JAVA_HOME", folder.toString());
    assertThat(output(script, 1)).hasLineCount(1).contains("needs a JDK");
  }

  @Test
  void wrongUsageHasStatusTwo() throws Exception {
    assertThat(output(command("serv"), 2)).contains("serve");
  }

  private Process start(String name, String... options) throws IOException {
    ProcessBuilder command = command(name, "--port=0", "--jms-port=0", "--json");
    command.command().addAll(List.of(options));
    return command.redirectError(folder.resolve(name + ".log").toFile()).start();
  }

  private ProcessBuilder command(String... arguments) {
    List<String> line = new ArrayList<>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(Rig.JVM_OPTIONS);
    line.add("-Dprocession.home=" + folder);
    line.add("-Dprocession.installation=" + System.getProperty("procession.installation"));
    line.addAll(
        List.of("-jar", Rig.inCheckout("clients/cli/target/procession-cli.jar").toString()));
    line.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(line);
    command.environment().keySet().removeIf(name -> name.startsWith("PROCESSION_"));
    command.environment().put("XDG_STATE_HOME", folder.toString());
    return command;
  }

  /** The server and PostgreSQL of this test's own folder. */
  private List<ProcessHandle> running() {
    String data = folder.resolve("data").toString();
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(data))
        .filter(OsProcesses::runs)
        .toList();
  }

  private static String output(ProcessBuilder command, int status) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  private static Api api(JsonNode access, String password) {
    return new Api(new Endpoint(URI.create(access.path("url").asText()), "admin", password));
  }

  private static long orders(Api api) {
    return api.get("/api/processes/orders/kpis/orders").path("value").asLong();
  }
}
