package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static dev.procession.ear.stack.Stack.runAlone;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The second test backs up the first one's server, which saves a start. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BackupIT {
  private static final int INSTANCES = 500;
  private static Stack stack;

  @BeforeAll
  static void startOnTheStoredDatabase() {
    stack = restored(StoredDatabase.FILE);
  }

  @AfterAll
  static void stop() {
    stack.close();
  }

  @Test
  @Order(1)
  void aStoredDatabaseOpensAndGoesOnWhereItStopped() {
    StoredDatabase.assertGoesOn(stack);
  }

  @Test
  @Order(2)
  void aBackupTakenUnderLoadRestoresToAServerThatVerifiesAndGoesOn(@TempDir Path folder)
      throws Exception {
    Path backup = folder.resolve("backup.zip");
    int acknowledged = backUpUnderLoad(backup);
    stack.close();
    stack = restored(backup);

    stack.rig().awaitApplied();
    int rounds = stack.rig().summary(Numbered.PROCESS).path("events").asInt() / INSTANCES;
    assertThat(rounds).isGreaterThanOrEqualTo(acknowledged);
    assertChecksums(rounds);
    assertThat(stack.instance("held", "stalled").path("events").asInt())
        .as("what was stored and not applied")
        .isOne();

    post(rounds + 1);
    stack.send(event("another", "A", "Seen"));
    assertChecksums(rounds + 1);
    assertThat(stack.run("verify").done())
        .contains("numbered: no differences in 500 instances", "another: no differences")
        .doesNotContain("Not compared");
  }

  /** Returns how many rounds were acknowledged before the backup began. */
  private static int backUpUnderLoad(Path backup) throws Exception {
    stack.rig().deploy(Numbered.PROCESS, Numbered.MODEL);
    try (Connection stalled = stack.stall("INSERT ON instance", "NEW.id = 'stalled'")) {
      assertThat(stack.post("/api/events", event("held", "stalled", "Seen")).statusCode())
          .isEqualTo(202);
      String waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted";
      Rig.await("the stall", () -> Rig.number(stalled, waiting).intValue() > 0);

      AtomicInteger rounds = new AtomicInteger();
      CompletableFuture<Void> enough = new CompletableFuture<>();
      CompletableFuture<Void> load =
          CompletableFuture.runAsync(
              () -> {
                for (; !enough.isDone(); rounds.incrementAndGet()) {
                  post(rounds.get() + 1);
                  // Flat out, it would only make the backup and its check longer.
                  Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                }
              });
      Rig.await("the load", () -> load.isDone() || rounds.get() >= 10);
      int acknowledged = rounds.get();
      Stack.Ran ran = runAlone("backup", backup, "--data", stack.rig().folder());
      enough.complete(null);
      load.join();
      ran.done();
      return acknowledged;
    }
  }

  private static Stack restored(Path backup) {
    return new Stack(
        settings -> {
          runAlone("restore", backup, "--data", settings.folder()).done();
          return settings;
        });
  }

  /** A round is one request with the next event of every instance, so it is stored all or none. */
  private static void post(int round) {
    String events = ids().map(id -> Numbered.event(id, round)).collect(joining(",", "[", "]"));
    stack
        .api()
        .post("/api/events", "application/cloudevents-batch+json", BodyPublishers.ofString(events));
  }

  private static void assertChecksums(int rounds) {
    assertThat(stack.rig().kpi(Numbered.PROCESS, "checksums").longValueExact())
        .isEqualTo(ids().mapToLong(id -> Numbered.checksum(id, rounds)).sum());
  }

  private static Stream<String> ids() {
    return IntStream.range(0, INSTANCES).mapToObj(number -> "I" + number);
  }
}
