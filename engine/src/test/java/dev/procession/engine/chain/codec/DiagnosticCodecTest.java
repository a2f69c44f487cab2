package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class DiagnosticCodecTest {
  private final List<String> lines = new ArrayList<>();

  @Test
  void everyMessageIsLoggedInShortAndPassesUnchanged() {
    CodecFixture codecs =
        new CodecFixture(new DiagnosticCodec(CodecFixture.setup("{tag: raw, length: 25}")));
    Message in = Message.of("x".repeat(99).getBytes(UTF_8)).with("authorization", "Basic abc");
    Message out = new Message(null, Map.of("ping", 1));
    Logger log = Logger.getLogger("dev.procession.chains");
    log.setFilter(line -> !lines.add(line.getMessage()));
    try {
      codecs.receive(in).send(out);
    } finally {
      log.setFilter(null);
    }

    assertThat(codecs.passed).containsExactly(in, out);
    assertThat(lines)
        .containsExactly(
            "test, plugin: [raw] Towards the host: {authorization=(hidden)} / "
                + "99 bytes: xxxxxxxxxxxxxxx...",
            "test, plugin: [raw] Towards the transport: {ping=1} / no payload");
  }
}
