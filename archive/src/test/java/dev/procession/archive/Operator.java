package dev.procession.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Someone with a home folder and variables of their own, and the archive's bin on the PATH. */
final class Operator {
  private final Path home;
  private final Path bin;
  private final Map<String, String> variables = new HashMap<>();
  private Process server;

  Operator(Path home, Path installation) throws IOException {
    this.home = Files.createDirectories(home);
    bin = installation.resolve("bin");
    set("HOME", home).set("JAVA_HOME", System.getProperty("java.home"));
    set("PATH", bin + File.pathSeparator + System.getenv("PATH"));
    set("PROCESSION_BIND", "127.0.0.1").set("PROCESSION_PORT", 0).set("PROCESSION_JMS_PORT", 0);
    // Every JVM takes these options, which suit a life of seconds.
    set("JDK_JAVA_OPTIONS", System.getProperty("procession.jvmOptions"));
  }

  Operator set(String name, Object value) {
    variables.put(name, value.toString());
    return this;
  }

  /** Where the archive keeps data unless it is told otherwise. */
  Path data() {
    return home.resolve(".local/share/procession/data");
  }

  /** Runs {@code procession} to its end, and returns all that it printed. */
  String run(int status, Object... arguments) throws Exception {
    return runProgram(status, bin.resolve("procession"), arguments);
  }

  String runProgram(int status, Path program, Object... arguments) throws Exception {
    Process process = command(program, arguments).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  /** Starts a server, and returns what it says of itself once it is ready. */
  JsonNode start(Path program, Object... arguments) throws IOException {
    set("PROCESSION_JSON", true);
    server = command(program, arguments).redirectError(home.resolve("errors").toFile()).start();
    String access = server.inputReader().readLine();
    assertThat(access).as(errors()).isNotNull();
    return new ObjectMapper().readTree(access);
  }

  /** Starts a server and does not wait for it. All that it prints goes to {@link #errors}. */
  Process launch(Path program, Object... arguments) throws IOException {
    File errors = home.resolve("errors").toFile();
    server = command(program, arguments).redirectErrorStream(true).redirectOutput(errors).start();
    return server;
  }

  /** The standard error of the server's launcher so far. */
  String errors() throws IOException {
    return Files.readString(home.resolve("errors"));
  }

  /** Sends the server's launcher SIGTERM, and returns its exit status. */
  int terminate() throws InterruptedException {
    server.toHandle().destroy();
    return server.waitFor();
  }

  void leave() throws InterruptedException {
    if (server != null) {
      terminate();
    }
  }

  private ProcessBuilder command(Path program, Object... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of(program), Stream.of(arguments)).map(Object::toString).toList());
    command.environment().keySet().removeIf(name -> name.matches("(PROCESSION|XDG)_.*"));
    command.environment().putAll(variables);
    return command.directory(home.toFile());
  }
}
