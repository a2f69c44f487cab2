package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.OtherBroker;
import dev.procession.ear.stack.Stack;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server on an external Artemis, which has its stock limit of ten deliveries. */
class OutageIT {
  private static final int EVENTS = 3000;

  @TempDir private static Path folder;
  private static OtherBroker broker;
  private static Stack stack;

  @BeforeAll
  static void start() throws Exception {
    broker = new OtherBroker(folder);
    broker.start();
    stack = new Stack(settings -> settings.withBroker(broker.address()));
    stack.rig().deploy(Numbered.PROCESS, Numbered.MODEL);
  }

  @AfterAll
  static void stop() throws Exception {
    stack.close();
    broker.stop();
  }

  @Test
  void whileTheDatabaseIsAwayEventsWaitInTheBroker() throws Exception {
    try (Connection last = stack.rig().connect()) {
      send("database", 1, EVENTS / 2);
      execute(last, "ALTER ROLE procession NOLOGIN");
      endSessions(last);
      awaitReadiness(503);
      send("database", EVENTS / 2 + 1, EVENTS);
      // A session that was just signing in may have escaped the first time.
      endSessions(last);
      assertThat(stack.post("/api/events", Numbered.event("database", 1)).statusCode())
          .isEqualTo(503);
      // Long enough for many more than ten attempts.
      Thread.sleep(4000);
      execute(last, "ALTER ROLE procession LOGIN");
    }
    assertWhole("database");
  }

  @Test
  void whileTheBrokerIsAwayReadinessSaysSoAndHttpStillTakesEvents() throws Exception {
    send("broker", 1, EVENTS - 2);
    broker.stop();
    awaitReadiness(503);
    assertThat(stack.api().get("/api/status").path("queued").isNull()).isTrue();
    assertThat(stack.post("/api/events", Numbered.event("broker", EVENTS)).statusCode())
        .isEqualTo(202);
    broker.start();
    send("broker", EVENTS - 1, EVENTS - 1);
    assertWhole("broker");
  }

  private static void assertWhole(String instance) {
    awaitReadiness(200);
    stack.rig().awaitApplied();
    assertThat(stack.instance(Numbered.PROCESS, instance).at("/values/checksum").asLong())
        .isEqualTo(Numbered.checksum(instance, EVENTS));
    assertThat(stack.count("parked")).isZero();
    assertThat(stack.count("rejected")).isZero();
  }

  private static void send(String instance, int first, int last) {
    try (Producer producer = stack.producer()) {
      for (int number = first; number <= last; number++) {
        producer.send(Numbered.event(instance, number), instance);
      }
      producer.commit();
    }
  }

  private static void awaitReadiness(int status) {
    Rig.await(
        "readiness to answer " + status,
        () -> stack.call(stack.anonymous("/health/ready")).statusCode() == status);
  }

  private static void endSessions(Connection last) throws SQLException {
    execute(
        last,
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = 'procession'
        """);
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
