package dev.procession.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command {@code check} takes and refuses the same files as a deployment. */
class CheckTest {
  @Test
  void aFileWithNoMonitorAndNoEventTypeIsRefused(@TempDir Path folder) throws IOException {
    Result result = new Shell(folder).save("empty.mon", "// Nothing yet\n").run("check empty.mon");

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("empty.mon:", "Expected a monitor or an event type");
  }

  @Test
  void aModelInUtf16IsReadAndItsCurlyQuotesAreRefused(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder).save("m.yaml", "process: “orders”\r\n".getBytes(UTF_16));

    assertThat(shell.screen("check m.yaml")).startsWith("m.yaml:1:10: Expected straight quotes");
  }
}
