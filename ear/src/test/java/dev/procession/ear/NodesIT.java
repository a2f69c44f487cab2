package dev.procession.ear;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.faults.Cluster;
import dev.procession.bench.faults.ClusterRun;
import dev.procession.bench.faults.ClusterRun.Fault;
import dev.procession.bench.rig.Rig;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NodesIT {
  private static Cluster cluster;

  @BeforeAll
  static void startTwoNodes() throws IOException {
    cluster = new Cluster();
    cluster.start();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  @Order(1)
  void aKillAPauseAndABrokersRestartLoseNothingAndFireNoDeadlineEarly() throws Exception {
    List<Fault> faults = List.of(Fault.KILL_LEADER, Fault.PAUSE_LEADER, Fault.RESTART_BROKER);
    ClusterRun.Survived run = new ClusterRun(1).run(cluster, faults, 1, note -> {});
    assertThat(run.questions()).as("Deadlines that were checked").isGreaterThan(100);
  }

  @Test
  @Order(2)
  void whatOneNodeRemovesNoOtherBringsBack() {
    new RemovalOnNodes(cluster.node(true), cluster.node(false)).check();
  }

  @Test
  @Order(3)
  void aVersionThatIsBuiltWhileAnotherNodeHoldsAnEventDoesNotSilenceItsAlert() throws Exception {
    Rig follower = cluster.node(false);
    String model =
        """
        process: held
        events: {Tick: {}}
        triggers: {ticked: {when: Tick(), alert: Ticked}}
        """;
    follower.deploy("held", model);
    tick(follower, "held", "A");
    follower.awaitApplied();
    String patient = model + "batch: {age: 1m, quiet: 1m}\n";
    follower.deploy("held", patient);
    tick(follower, "held", "B");
    follower.deploy("held", patient + "title: Held\n");

    try (Connection database = follower.connect()) {
      String told = "SELECT count(*) FROM alert WHERE trigger = 'ticked' AND instance = 'B'";
      Rig.await("the alert", () -> Rig.number(database, told).intValue() == 1);
      assertThat(Rig.number(database, told + " AND recent")).isOne();
    }
  }

  @Test
  @Order(4)
  void onSigtermTheLeaderAppliesWhatItHoldsAndTheOtherNodeTakesOver() {
    Rig leader = cluster.node(true);
    Rig other = cluster.node(false);
    other.deploy("patient", "process: patient\nbatch: {age: 1m, quiet: 1m}");
    tick(leader, "patient", "A");
    assertThat(other.summary("patient").path("events").asLong()).isZero();

    cluster.stop(leader);
    assertThat(other.summary("patient").path("events").asLong()).isOne();
    Rig.await("the row to lapse", () -> other.api().get("/api/status").path("nodes").size() == 1);
    assertThat(cluster.node(true)).isSameAs(other);
  }

  private static void tick(Rig node, String process, String instance) {
    String event =
        """
        {"specversion":"1.0","id":"1","source":"%s","type":"Tick","subject":"%s"}"""
            .formatted(process, instance);
    node.api().post("/api/events", "application/json", BodyPublishers.ofString(event));
  }
}
