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
  private FolderFixture folder;

  @BeforeEach
  void start() throws IOException {
    folder = new FolderFixture(data, Map.of("lines", "true"));
  }

  @Test
  void eachLineThatIsNotBlankIsAMessageWithItsOwnOrigin() throws Exception {
    folder.drop("a", "\uFEFFsame\r\n\n \t\r\nsame\nlast é", 1).settle();
    assertThat(folder.texts()).containsExactly("same", "same", "last é");
    assertThat(folder.origins()).doesNotHaveDuplicates();
    assertThat(folder.files()).containsExactly("done/a");
  }

  @Test
  void aBatchIsBoundedInLinesAndInBytes() throws Exception {
    folder.drop("a", "x\n".repeat(2500), 1).drop("b", ("y".repeat(600_000) + "\n").repeat(3), 2);
    assertThat(folder.settle().batches)
        .extracting(List::size)
        .containsExactly(1000, 1000, 500, 2, 1);
  }

  @Test
  void afterAFailureItGoesOnWithTheBatchThatFailed() throws Exception {
    folder.answer = batch -> batch == 2 ? FolderFixture.away() : FolderFixture.stored();
    assertThat(folder.drop("a", "x\r\n".repeat(2001), 1).settle().files()).containsExactly("a");
    assertThat(folder.poll().batches).extracting(List::size).containsExactly(1000, 1000, 1000, 1);
    assertThat(folder.origins().subList(2000, 3000))
        .isEqualTo(folder.origins().subList(1000, 2000));
    assertThat(folder.texts()).containsOnly("x");
  }

  @Test
  void linesHaveTheSameOriginsAfterARestart() throws Exception {
    folder.answer = batch -> FolderFixture.away();
    folder.drop("a", "1\n2\n", 1).settle();
    FolderFixture again = new FolderFixture(data, Map.of("lines", "true")).settle();
    assertThat(again.origins()).hasSize(2).isEqualTo(folder.origins());
  }

  @Test
  void aLineOverTheLimitIsRefusedInItsPlace() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(folder.in.resolve("a").toFile(), "rw")) {
      file.writeBytes("first\n");
      file.seek(FileSender.MAX_BYTES + 7);
      file.writeBytes("\nlast\n");
    }
    assertThat(folder.settle().texts()).containsExactly("first", "last");
    assertThat(Rejected.in(folder.messages().get(1)).reason())
        .isEqualTo("Expected a line of at most 64 MiB, but line 2 of a is longer");
  }
}
