package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class DiagnosticCodecTest {
  private final List<String> lines = new ArrayList<>();

  private final Handler recorder =
      new Handler() {
        @Override
        public void publish(LogRecord line) {
          lines.add(line.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @Test
  void everyMessageIsLoggedInShortAndPassesUnchanged() {
    Bench bench = new Bench(new DiagnosticCodec(Bench.setup("{tag: raw, length: 25}")));
    Message in = Message.of("x".repeat(99).getBytes(UTF_8)).with("authorization", "Basic abc");
    Message out = new Message(null, Map.of("ping", 1));
    Logger log = Logger.getLogger("dev.procession.chains");
    log.addHandler(recorder);
    try {
      bench.receive(in).send(out);
    } finally {
      log.removeHandler(recorder);
    }

    assertThat(bench.passed).containsExactly(in, out);
    assertThat(lines)
        .containsExactly(
            "test, plugin: [raw] Towards the host: {authorization=(hidden)} / "
                + "99 bytes: xxxxxxxxxxxxxxx...",
            "test, plugin: [raw] Towards the transport: {ping=1} / no payload");
  }
}
