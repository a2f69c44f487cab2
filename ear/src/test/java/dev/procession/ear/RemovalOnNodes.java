package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Sample;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Retention, an erasure and a deletion, each on one node and of what the other has stored. */
record RemovalOnNodes(Rig leader, Rig follower) {
  private static final String PROCESS = "shared";
  private static final String ROUTE = "/api/processes/" + PROCESS;
  private static final String MODEL =
      """
      process: shared
      retention: 1 day
      kpis: {all: {count: instances}}
      """;

  void check() {
    leader.deploy(PROCESS, MODEL.replace("1 day", "3 days"));
    post(follower, 2, "old");
    post(follower, 0, "erased", "kept");
    leader.api().delete(ROUTE + "/instances/erased");
    follower.awaitApplied();
    assertThat(ids()).containsExactlyInAnyOrder("old", "kept");

    leader.deploy(PROCESS, MODEL);
    assertThatThrownBy(() -> post(follower, 2, "old")).hasMessageContaining("retention of 1 day");
    Rig.await("the expiry", () -> ids().equals(List.of("kept")));
    assertThat(follower.kpi(PROCESS, "all")).isOne();
    verify();

    post(leader, 0, "deleted");
    follower.api().delete(ROUTE + "?confirm=" + PROCESS);
    post(leader, 2, "new");
    leader.awaitApplied();
    assertThat(ids()).containsExactly("new");
    verify();
  }

  private static void post(Rig node, int daysAgo, String... instances) {
    Instant time = Instant.now().minus(Duration.ofDays(daysAgo));
    List<Sample> events =
        Stream.of(instances)
            .map(id -> event(PROCESS, id, "Done").with("ends", true).at(time))
            .toList();
    node.api().post("/api/events", "application/json", BodyPublishers.ofString(events.toString()));
  }

  private List<String> ids() {
    return follower.api().get(ROUTE + "/instances").path("items").findValuesAsText("id");
  }

  private void verify() {
    JsonNode verdict = follower.api().post(ROUTE + "/verify");
    assertThat(verdict.path("differences")).isEmpty();
    assertThat(verdict.path("busy").asLong(-1)).isZero();
  }
}
