package dev.procession.archive;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import dev.procession.cli.server.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** WildFly's own distribution, as an operator downloads it. It listens on loopback. */
record StockWildFly(Path home) {
  /** WildFly's default heap, with less time spent on garbage during the start. */
  static final String JAVA_OPTIONS =
      "-Xms512m -Xmx512m -XX:+UseSerialGC -XX:MetaspaceSize=256m -Djava.net.preferIPv4Stack=true";

  /** Logged at the end of a start, without and with errors. */
  private static final Pattern STARTED = Pattern.compile("WFLYSRV002[56]");

  private static final int IIOP_PORT = 3528;

  static StockWildFly unpack(Path home) throws IOException {
    try (ZipFile zip = new ZipFile(System.getProperty("wildfly.zip"))) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path file = home.resolve(entry.getName().replaceFirst("^[^/]+/", ""));
        Files.createDirectories(entry.isDirectory() ? file : file.getParent());
        if (!entry.isDirectory()) {
          try (InputStream content = zip.getInputStream(entry)) {
            Files.copy(content, file);
          }
          file.toFile().setExecutable(entry.getName().endsWith(".sh"));
        }
      }
    }
    return new StockWildFly(home);
  }

  /**
   * Starts it with procession.xml on free ports, and returns them once WildFly has deployed all.
   */
  Ports start(Operator operator) throws Exception {
    // Only an offset on all ports can move IIOP's, so IIOP gets the lowest of three free ports.
    int[] free = freePorts(3);
    int offset = free[0] - IIOP_PORT;
    Ports ports = new Ports(InetAddress.getLoopbackAddress(), free[1], free[2]);
    Process server =
        operator
            .set("PROCESSION_JMS_PORT", ports.jms() - offset)
            .set("LAUNCH_JBOSS_IN_BACKGROUND", true)
            .launch(
                home.resolve("bin/standalone.sh"),
                "-c",
                "procession.xml",
                "-Djboss.socket.binding.port-offset=" + offset,
                "-Djboss.http.port=" + (ports.http() - offset),
                "-Djboss.https.port=0",
                "-Djboss.management.http.port=0");
    while (!STARTED.matcher(operator.errors()).find()) {
      assertThat(server.isAlive()).as(operator.errors()).isTrue();
      Thread.sleep(100);
    }
    return ports;
  }

  /** In ascending order. */
  private static int[] freePorts(int count) throws IOException {
    Set<Integer> ports = new TreeSet<>();
    while (ports.size() < count) {
      ports.add(Ports.free().http());
    }
    return Ints.toArray(ports);
  }
}
