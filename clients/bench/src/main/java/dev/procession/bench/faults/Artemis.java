package dev.procession.bench.faults;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.server.OsProcesses;
import dev.procession.cli.server.Ports;
import dev.procession.cli.terminal.Failure;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The Artemis distribution in a process of its own, with its stock settings, on loopback. */
final class Artemis {
  private static final Path HOME = Rig.inCheckout("clients/bench/target/apache-artemis-2.40.0");

  private final Path instance;
  private final Path log;
  private final URI address;
  private volatile @Nullable ProcessHandle process;

  Artemis(Path folder, String password) throws IOException {
    instance = folder.resolve("broker");
    log = folder.resolve("broker.log");
    URI free = Ports.free().broker();
    address = URI.create(free + "?user=" + Endpoint.ADMIN + "&password=" + password);
    List<String> create = new ArrayList<>(List.of("create", instance.toString()));
    create.addAll(
        List.of("--host", free.getHost(), "--default-port", Integer.toString(free.getPort())));
    create.addAll(List.of("--require-login", "--user", Endpoint.ADMIN, "--password=" + password));
    create.addAll(
        List.of("--silent", "--nio", "--no-autotune", "--no-web", "--java-memory", "512M"));
    for (String protocol : List.of("amqp", "mqtt", "stomp", "hornetq")) {
      create.add("--no-" + protocol + "-acceptor");
    }
    if (run(HOME, create).onExit().join().exitValue() != 0) {
      throw new Failure("Artemis made no broker. See %s.", log);
    }
  }

  /** With user and password. */
  URI address() {
    return address;
  }

  void start() throws IOException {
    Process started = run(instance, List.of("run"));
    process = started.toHandle();
    Rig.await(
        "the broker",
        () -> {
          if (!started.isAlive()) {
            throw new Failure("The broker did not start. See %s.", log);
          }
          return answers();
        });
  }

  /** With signal 9. */
  void kill() {
    OsProcesses.kill(Stream.ofNullable(process).toList());
  }

  private boolean answers() {
    try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(address.toString())) {
      factory.createConnection().close();
      return true;
    } catch (JMSException away) {
      return false;
    }
  }

  private Process run(Path home, List<String> arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("sh", home.resolve("bin/artemis").toString());
    builder.command().addAll(arguments);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_ARGS_APPEND", String.join(" ", Rig.JVM_OPTIONS));
    return builder
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }
}
