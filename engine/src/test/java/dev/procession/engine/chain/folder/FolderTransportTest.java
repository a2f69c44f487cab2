package dev.procession.engine.chain.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderTransportTest {
  @TempDir Path data;
  private FolderFixture folder;

  @BeforeEach
  void start() throws IOException {
    folder = new FolderFixture(data, Map.of());
  }

  @Test
  void filesComeOldestFirstThenByNameAndGoToDone() throws Exception {
    folder.drop("c", "1", 1).drop("b", "3", 2).drop("a", "2", 2).settle().settle();
    assertThat(folder.texts()).containsExactly("1", "2", "3");
    assertThat(folder.messages().get(0).metadata()).containsEntry("file", Map.of("name", "c"));
    assertThat(folder.files()).containsExactly("done/a", "done/b", "done/c");
  }

  @Test
  void aFileThatGrowsWaitsAndHoldsNoOtherBack() throws Exception {
    folder.drop("a", "half", 1).drop("b", "other", 2).poll().drop("a", "half and half", 1).poll();
    assertThat(folder.texts()).containsExactly("other");
    assertThat(folder.poll().texts()).containsExactly("other", "half and half");
  }

  @Test
  void draftsEmptyFilesLinksAndFoldersAreLeftAlone() throws Exception {
    for (String name : List.of(".a", "a.tmp", "a.json.PART", "a~", "~$a", "a.crdownload")) {
      folder.drop(name, "x", 1);
    }
    Files.createSymbolicLink(folder.in.resolve("link"), Files.writeString(data.resolve("x"), "x"));
    Files.createDirectory(folder.in.resolve("folder"));
    assertThat(folder.drop("empty", "", 1).settle().batches).isEmpty();
    assertThat(folder.transport.waitingSince()).isNull();
  }

  @Test
  void aPatternChoosesTheFiles() throws Exception {
    folder = new FolderFixture(data, Map.of("pattern", "*.{json,xml}"));
    folder.drop("a.json", "1", 1).drop("b.txt", "2", 2).drop("c.xml", "3", 3).settle();
    assertThat(folder.texts()).containsExactly("1", "3");
  }

  @Test
  void aFileThatTheHostFailedOnStaysAndComesAgainBeforeAnyOther() throws Exception {
    folder.answer = batch -> batch == 1 ? FolderFixture.away() : FolderFixture.stored();
    folder.drop("a", "1", 5).drop("b", "2", 6).settle();
    assertThat(folder.files()).containsExactly("a", "b");
    assertThat(folder.transport.trouble())
        .isEqualTo("A file is not stored yet: The database is away");
    assertThat(folder.transport.waitingSince()).isEqualTo(Instant.ofEpochSecond(5));
    assertThat(folder.drop("0", "3", 1).settle().texts()).containsExactly("1", "1", "2", "3");
    assertThat(folder.transport.trouble()).isNull();
  }

  @Test
  void aFileHasTheSameOriginAfterARestart() throws Exception {
    folder.answer = batch -> FolderFixture.away();
    folder.drop("a", "1", 1).settle();
    assertThat(new FolderFixture(data, Map.of()).settle().origins())
        .hasSize(1)
        .isEqualTo(folder.origins());
  }

  @Test
  void anotherFileOfTheSameNameHasItsOwnOriginAndOverwritesNothing() throws Exception {
    folder.drop("a", "1", 1).settle().drop("a", "1", 2).settle().drop("a", "2", 2).settle();
    assertThat(folder.origins()).hasSize(3).doesNotHaveDuplicates();
    assertThat(folder.files()).containsExactly("done/2000-1/a", "done/2000-2/a", "done/a");
  }

  @Test
  void aHardLinkToAFileThatIsDoneLeavesTheFolderToo() throws Exception {
    folder.drop("a", "1", 1).settle();
    Files.createLink(folder.in.resolve("a"), folder.in.resolve("done/a"));
    assertThat(folder.settle().files()).containsExactly("done/1000-1/a", "done/a");
  }

  @Test
  void aFileThatIsReplacedWhileTheHostStoresItIsNotTakenForDone() throws Exception {
    folder.answer =
        batch -> {
          if (batch == 1) {
            Uncheck.get(() -> folder.drop("a", "second", 2));
          }
          return FolderFixture.stored();
        };
    assertThat(folder.drop("a", "first", 1).settle().files()).containsExactly("a");
    assertThat(folder.settle().texts()).containsExactly("first", "second");
  }

  @Test
  void aFileThatCannotBeReadStopsOnlyItself() throws Exception {
    folder.forbidden.add("a");
    assertThat(folder.drop("a", "1", 1).drop("b", "2", 2).settle().texts()).containsExactly("2");
    assertThat(folder.transport.trouble()).isEqualTo("a cannot be read: no permission for a");
    assertThat(folder.transport.waitingSince()).isNull();
    folder.forbidden.clear();
    assertThat(folder.poll().texts()).containsExactly("2", "1");
    assertThat(folder.transport.trouble()).isNull();
  }

  @Test
  void aFileThatCannotBeMovedIsNotSentAgain() throws Exception {
    folder.drop("done", "", 1).drop("a", "1", 1).settle().poll();
    assertThat(folder.transport.trouble()).startsWith("a cannot be moved").endsWith("in the way");
    Files.delete(folder.in.resolve("done"));
    assertThat(folder.poll().texts()).containsExactly("1");
    assertThat(folder.files()).containsExactly("done/a");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnreadAndKept() throws Exception {
    try (RandomAccessFile file = new RandomAccessFile(folder.in.resolve("big").toFile(), "rw")) {
      file.setLength(FileSender.MAX_BYTES + 1);
    }
    folder.forbidden.add("big");
    assertThat(folder.settle().messages())
        .extracting(each -> Rejected.in(each).reason())
        .containsExactly(
            "Expected a file of at most 64 MiB, but found 67108865 bytes in big;"
                + " it is kept in rejected/");
    assertThat(folder.files()).containsExactly("rejected/big");
  }

  @Test
  void deadlinesAreHeldFromTheStartUntilTheFilesThatWaitAreIn() throws Exception {
    assertThat(folder.transport.waitingSince()).isEqualTo(Instant.EPOCH);
    assertThat(folder.drop("a", "1", 1).poll().transport.waitingSince())
        .isEqualTo(Instant.ofEpochSecond(1));
    assertThat(folder.drop("b", "2", 2).poll().transport.waitingSince()).isEqualTo(folder.now);
    assertThat(folder.poll().transport.waitingSince()).isNull();
  }

  @Test
  void aFileThatWaitedAtTheStartWasSentWhenItWasWrittenAndALaterOneWhenItWasSeen()
      throws Exception {
    Instant seen = folder.drop("a", "1", 7).poll().drop("b", "2", 8).poll().now;
    assertThat(folder.poll().messages())
        .extracting(each -> each.metadata().get(Message.SENT))
        .containsExactly(Instant.ofEpochSecond(7), seen);
  }

  @Test
  void aNodeTakesFilesAndHoldsDeadlinesOnlyWhileItLeads() throws Exception {
    folder.leads = false;
    assertThat(folder.drop("a", "1", 1).settle().texts()).isEmpty();
    assertThat(folder.transport.waitingSince()).isNull();
    folder.leads = true;
    assertThat(folder.settle().texts()).containsExactly("1");
  }

  @Test
  void aMissingFolderIsTroubleAndHoldsNoDeadline() throws Exception {
    Files.delete(folder.in);
    assertThat(folder.poll().transport.trouble())
        .isEqualTo("The folder cannot be read: " + folder.in + " does not exist");
    assertThat(folder.transport.waitingSince()).isNull();
    Files.createDirectory(folder.in);
    assertThat(folder.drop("a", "1", 1).settle().texts()).containsExactly("1");
    assertThat(folder.transport.trouble()).isNull();
  }

  @Test
  @Timeout(30)
  void shutdownFreesAThreadThatWaitsForTheHostAndLeavesTheFile() throws Exception {
    folder.drop("a", "1", 1);
    List<Thread> threads = new ArrayList<>();
    CountDownLatch asked = new CountDownLatch(1);
    Settings settings = new Settings(Map.of("path", "in", "settleMillis", "0"));
    FolderTransport transport =
        new FolderTransport(
            new Setup(
                "test",
                "folder",
                settings,
                data,
                work -> {
                  threads.add(new Thread(work));
                  return threads.get(0);
                }));
    transport.setHostSide(
        batch ->
            new CompletableFuture<>() {
              @Override
              public Receipt get() throws InterruptedException, ExecutionException {
                asked.countDown();
                return super.get();
              }
            });
    transport.start();
    asked.await();
    transport.shutdown();
    assertThat(threads).hasSize(1).noneMatch(Thread::isAlive);
    assertThat(folder.files()).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lines=true             | Expected the setting 'path' or 'out', but found neither
          path=                  | Expected 'path' to name a folder, but found it empty
          path=a out=./a         | Expected 'out' to be another folder than 'path', but found the same
          path=a pattern=[       | Expected 'pattern' to match file names, as *.json does, but found '['
          path=a pattern=b/*     | Expected 'pattern' to match file names, as *.json does, but found 'b/*'
          path=a pollMillis=0    | Expected 'pollMillis' to be at least 1, but found 0
          path=a settleMillis=-1 | Expected 'settleMillis' to be at least 0, but found -1
          out=a suffix=/ | Expected 'suffix' to be up to 64 letters, digits, dots and dashes, but found '/'
          """)
  void badSettingsAreRefused(String settings, String message) {
    Setup setup = Setup.of(Splitter.on(' ').withKeyValueSeparator('=').split(settings));
    assertThatThrownBy(() -> new FolderTransport(setup)).hasMessage(message);
  }
}
