package dev.procession.ear.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.server.ServerSettings;
import dev.procession.ear.recorder.CallLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Puts the recording plug-ins into a data folder, as a jar that is compiled against the API alone.
 */
public final class Recorder {
  /** The head of a {@code connectivity.yaml} that uses them. */
  private static final String PLUGINS =
      """
      connectivityPlugins:
        codec: {classpath: "${RECORDER}", class: dev.procession.ear.recorder.RecordingCodec}
        transport: {classpath: "${RECORDER}", class: dev.procession.ear.recorder.RecordingTransport}
        managed: {classpath: "${RECORDER}", class: dev.procession.ear.recorder.RecordingManager}
      """;

  private Recorder() {}

  /** Settings for a server with these chains. */
  public static UnaryOperator<ServerSettings> with(String chains) {
    return settings -> {
      try {
        Path folder = settings.folder().path();
        build(
            Files.createDirectories(settings.folder().plugins()).resolve("recorder.jar"),
            folder.resolve("classes"));
        Files.writeString(folder.resolve("connectivity.yaml"), PLUGINS + chains);
        Files.writeString(
            folder.resolve("connectivity.properties"), "RECORDER=plugins/recorder.jar");
        return settings;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private static void build(Path jar, Path classes) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-nowarn",
                "-cp",
                Rig.inCheckout("api/target/classes").toString(),
                "-d",
                classes.toString()));
    try (Stream<Path> sources =
        Files.list(Rig.inCheckout("ear/src/test/java/dev/procession/ear/recorder"))) {
      sources.forEach(source -> arguments.add(source.toString()));
    }
    run("javac", arguments.toArray(String[]::new));
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .as(tool)
        .isZero();
  }

  /** The lines so far. */
  public static List<String> linesIn(Path folder) {
    try {
      return Files.readAllLines(folder.resolve(CallLog.FILE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
