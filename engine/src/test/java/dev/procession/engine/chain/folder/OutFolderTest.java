package dev.procession.engine.chain.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutFolderTest {
  @TempDir Path data;

  private FolderTransport transport(String out, long second) {
    return new FolderTransport(
        FolderFixture.byHand("test", data, Map.of("out", out, "suffix", ".json")),
        () -> Instant.ofEpochSecond(second),
        Files::newInputStream);
  }

  private static CompletableFuture<Receipt> send(FolderTransport transport, Object payload) {
    return transport.sendBatchTowardsTransport(
        List.of(new Message(payload, Map.of("id", "../x", "file", Map.of("name", "../x")))));
  }

  @Test
  void namesSortInTheOrderOfWritingEvenIfTheClockGoesBackInARestart() throws Exception {
    FolderTransport first = transport("out", 100);
    send(first, "é").get();
    send(first, new byte[] {'2'}).get();
    send(transport("out", 50), "3").get();
    assertThat(FolderFixture.filesIn(data))
        .allMatch(name -> name.matches("out/\\d{17}-\\p{XDigit}{8}\\.json"))
        .map(name -> Files.readString(data.resolve(name)))
        .containsExactly("é", "2", "3");
  }

  @Test
  void aFolderOutOfReachIsAPeerThatIsAway() throws Exception {
    FolderTransport transport = transport("share/out", 1);
    assertThatThrownBy(send(transport, "1")::get).hasCauseInstanceOf(IOException.class);
    assertThat(transport.trouble()).startsWith("A file cannot be written");
    Files.createDirectory(data.resolve("share"));
    assertThat(send(transport, "1")).isCompletedWithValue(Receipt.of(1));
    assertThat(transport.trouble()).isNull();
  }

  @Test
  void aPayloadThatNoCodecHasWrittenIsRefused() {
    assertThatThrownBy(send(transport("out", 1), Map.of())::get)
        .hasCauseInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Expected bytes as the payload, but found a map");
  }

  @Test
  void nothingIsWrittenAfterShutdown() throws Exception {
    FolderTransport transport = transport("out", 1);
    transport.start();
    assertThat(transport.waitingSince()).isNull();
    transport.shutdown();
    assertThat(send(transport, "1")).isCompletedExceptionally();
    assertThat(data).isEmptyDirectory();
  }
}
