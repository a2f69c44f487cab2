package dev.procession.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.cli.server.Server;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a running server takes of its machine, as the JDK's and the system's own tools tell it. */
public record Footprint(Server server) {
  private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

  /** What is in use after a full collection. */
  public double heapMebibytes() throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Matcher total = TOTAL.matcher(outputOf(jcmd, pid(), "GC.class_histogram"));
    if (!total.find()) {
      throw new Failure("Expected the server's heap from jcmd, but found no total.");
    }
    return Long.parseLong(total.group(1)) / (double) (1 << 20);
  }

  /** The resident memory of the JVM with the server and its broker. */
  public double residentMebibytes() throws IOException {
    return Long.parseLong(outputOf("ps", "-o", "rss=", "-p", pid()).strip()) / 1024.0;
  }

  /** The most that it has been since the JVM started. Not a number on any system but Linux. */
  public double peakResidentMebibytes() throws IOException {
    Path status = Path.of("/proc", pid(), "status");
    Matcher peak = PEAK.matcher(Files.exists(status) ? Files.readString(status) : "");
    return peak.find() ? Long.parseLong(peak.group(1)) / 1024.0 : Double.NaN;
  }

  /**
   * The percent of one core that the server and the database's lasting processes take in some time.
   */
  public double processorPercent(Duration time) {
    ProcessHandle database = server.databaseProcess().orElseThrow();
    Map<ProcessHandle, Duration> before =
        Maps.toMap(
            Stream.concat(
                    Stream.of(server.serverProcess().orElseThrow(), database), database.children())
                .toList(),
            Footprint::processorTime);
    Uninterruptibles.sleepUninterruptibly(time);
    long nanos = 0;
    for (Map.Entry<ProcessHandle, Duration> each : before.entrySet()) {
      nanos += Math.max(0, processorTime(each.getKey()).minus(each.getValue()).toNanos());
    }
    return 100.0 * nanos / time.toNanos();
  }

  /** The processor time of the database's lasting processes so far. */
  public Duration databaseTime() {
    ProcessHandle database = server.databaseProcess().orElseThrow();
    return database
        .children()
        .map(Footprint::processorTime)
        .reduce(processorTime(database), Duration::plus);
  }

  private static Duration processorTime(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private String pid() {
    return Long.toString(server.serverProcess().orElseThrow().pid());
  }

  private static String outputOf(String... command) throws IOException {
    try (InputStream out =
        new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
      return new String(out.readAllBytes(), UTF_8);
    }
  }
}
