package dev.procession.engine.chain.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Rejected;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderLinesTest {
  @TempDir Path data;
  private Watch watch;

  @BeforeEach
  void start() throws IOException {
    watch = new Watch(data, Map.of("lines", "true"));
  }

  @Test
  void eachLineThatIsNotBlankIsAMessageWithItsOwnOrigin() throws Exception {
    watch.drop("a", "\uFEFFsame\r\n\n \t\r\nsame\nlast é", 1).settle();
    assertThat(watch.texts()).containsExactly("same", "same", "last é");
    assertThat(watch.origins()).doesNotHaveDuplicates();
    assertThat(watch.files()).containsExactly("done/a");
  }

  @Test
  void aBatchIsBoundedInLinesAndInBytes() throws Exception {
    watch.drop("a", "x\n".repeat(2500), 1).drop("b", ("y".repeat(600_000) + "\n").repeat(3), 2);
    assertThat(watch.settle().batches)
        .extracting(List::size)
        .containsExactly(1000, 1000, 500, 2, 1);
  }

  @Test
  void afterAFailureItGoesOnWithTheBatchThatFailed() throws Exception {
    watch.answer = batch -> batch == 2 ? Watch.away() : Watch.stored();
    assertThat(watch.drop("a", "x\r\n".repeat(2001), 1).settle().files()).containsExactly("a");
    assertThat(watch.look().batches).extracting(List::size).containsExactly(1000, 1000, 1000, 1);
    assertThat(watch.origins().subList(2000, 3000)).isEqualTo(watch.origins().subList(1000, 2000));
    assertThat(watch.texts()).containsOnly("x");
  }

  @Test
  void linesHaveTheSameOriginsAfterARestart() throws Exception {
    watch.answer = batch -> Watch.away();
    watch.drop("a", "1\n2\n", 1).settle();
    Watch again = new Watch(data, Map.of("lines", "true")).settle();
    assertThat(again.origins()).hasSize(2).isEqualTo(watch.origins());
  }

  @Test
  void aLineOverTheLimitIsRefusedInItsPlace() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(watch.in.resolve("a").toFile(), "rw")) {
      file.writeBytes("first\n");
      file.seek(FileSender.MOST_BYTES + 7);
      file.writeBytes("\nlast\n");
    }
    assertThat(watch.settle().texts()).containsExactly("first", "last");
    assertThat(Rejected.in(watch.messages().get(1)).reason())
        .isEqualTo("Expected a line of at most 64 MiB, but line 2 of a is longer");
  }
}
