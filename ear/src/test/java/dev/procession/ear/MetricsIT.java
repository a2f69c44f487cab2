package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SharedServer
class MetricsIT {
  private final Stack stack;
  private final String token;

  MetricsIT(Stack stack) {
    this.stack = stack;
    token = tokenOfViewer("prometheus");
  }

  @Test
  void eventsAreCountedAsTheyAreStoredAndAppliedInBatches() {
    stack.rig().deploy("metered", "{process: metered, batch: {size: 3, age: 1h, quiet: 1h}}");
    stack.rig().awaitApplied();
    Map<String, Double> before = scrape(token);

    stack.send(seen("metered"), seen("metered"), seen("metered"));

    Map<String, Double> change = scrape(token);
    change.replaceAll((name, value) -> value - before.getOrDefault(name, 0.0));
    assertThat(change)
        .containsEntry("procession_node_events_stored_total", 3.0)
        .containsEntry("procession_node_events_applied_total", 3.0)
        .containsEntry("procession_node_intake_batch_events_sum", 3.0)
        .containsEntry("procession_node_work_request_events_bucket{le=\"2.0\"}", 0.0)
        .containsEntry("procession_node_work_request_events_bucket{le=\"5.0\"}", 1.0)
        .containsEntry("procession_node_commit_events_sum", 3.0)
        .containsEntry("procession_node_latency_seconds_count", 1.0)
        .containsEntry("procession_instances{process=\"metered\",status=\"running\"}", 1.0);
  }

  @Test
  void lagGrowsWhileWorkIsHeldUp() throws Exception {
    try (Connection held = stack.stall("INSERT ON instance", "NEW.id = 'lagging'")) {
      stack.post("/api/events", event("metered-lag", "lagging", "Seen"));

      Rig.await("the lag", () -> scrape(token).get("procession_lag_seconds") > 0.5);
      assertThat(scrape(token).get("procession_pending_events")).isPositive();
      assertThat(scrape(token).get("procession_node_watermark_lag_seconds")).isGreaterThan(0.5);
    }
    stack.rig().awaitApplied();
    assertThat(scrape(token))
        .containsEntry("procession_pending_events", 0.0)
        .containsEntry("procession_queued_messages", 0.0)
        .containsEntry("procession_nodes", 1.0)
        .containsEntry("procession_node_leads", 1.0)
        .containsEntry("procession_node_broker_up", 1.0);
  }

  @Test
  void aParkedInstanceIsCountedAndItsProcessIsNamedOnlyToThoseWhoSeeIt() {
    stack.rig().deploy("metered-bad", "{process: metered-bad, order: sequence}");
    double before = scrape(token).get("procession_parked_instances");

    stack.send(seen("metered-bad"));

    assertThat(scrape(token))
        .containsEntry("procession_parked_instances", before + 1)
        .containsEntry("procession_instances{process=\"metered-bad\",status=\"parked\"}", 1.0);
    assertThat(scrape(tokenOfViewer("limited-scraper", "metered")).keySet())
        .noneMatch(name -> name.contains("metered-bad"));
    assertThat(stack.call(stack.anonymous("/api/metrics")).statusCode()).isEqualTo(401);
  }

  @Test
  void kpisHaveTheirValueTargetAndStatusForThoseWhoSeeTheirProcess() {
    stack
        .rig()
        .deploy(
            "metered-kpis",
            """
            process: metered-kpis
            kpis:
              cases: {count: instances, period: all, target: 2}
              lead: {avg: duration, period: all, target: 1 hour, better: lower}
            """);

    stack.send(seen("metered-kpis"));

    String cases = "{kpi=\"cases\",process=\"metered-kpis\"";
    Map<String, Double> series = scrape(tokenOfViewer("kpi-scraper", "metered-kpis"));
    series.keySet().removeIf(name -> !name.startsWith("procession_kpi_"));
    assertThat(series)
        .isEqualTo(
            Map.of(
                "procession_kpi_value" + cases + "}",
                1.0,
                "procession_kpi_target" + cases + "}",
                2.0,
                "procession_kpi_status" + cases + ",status=\"good\"}",
                0.0,
                "procession_kpi_status" + cases + ",status=\"warning\"}",
                0.0,
                "procession_kpi_status" + cases + ",status=\"bad\"}",
                1.0,
                "procession_kpi_target{kpi=\"lead\",process=\"metered-kpis\"}",
                3600.0));
    assertThat(scrape(tokenOfViewer("other-scraper", "metered")).keySet())
        .noneMatch(name -> name.contains("metered-kpis"));
  }

  @Test
  void theOutboxIsCountedUpToABound() throws Exception {
    // A destination that is never due, since making real ones give up takes hours.
    stack
        .rig()
        .execute(
            """
            WITH d AS (INSERT INTO destination (kind, address, pause, next_try, last_failure)
                       VALUES ('metered', '', 0, 'infinity', 'Down') RETURNING id)
            INSERT INTO outbox (destination_id, set_aside, message)
            SELECT id, n > 3, '{}' FROM d, generate_series(1, 100010) n
            """);
    try {
      assertThat(scrape(token))
          .containsEntry("procession_outbox_messages{kind=\"metered\",state=\"waiting\"}", 3.0)
          .containsEntry("procession_outbox_messages{kind=\"metered\",state=\"set_aside\"}", 1e5)
          .containsEntry("procession_outbox_failing_destinations{kind=\"metered\"}", 1.0);
    } finally {
      stack
          .rig()
          .execute(
              """
              WITH d AS (DELETE FROM destination WHERE kind = 'metered' RETURNING id)
              DELETE FROM outbox USING d WHERE destination_id = d.id
              """);
    }
  }

  private static Object seen(String process) {
    return event(process, "A", "Seen");
  }

  private String tokenOfViewer(String name, String... processes) {
    stack.user(name, "viewer", processes);
    return stack.api().post("/api/tokens?name=scrapes&user=" + name).path("token").asText();
  }

  /** Each series by its name and labels. */
  private Map<String, Double> scrape(String bearer) {
    HttpResponse<String> answer =
        stack.call(stack.anonymous("/api/metrics").header("Authorization", "Bearer " + bearer));
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
        .contains("text/plain", "version=0.0.4");
    Map<String, Double> series = new HashMap<>();
    for (String line : answer.body().lines().filter(each -> !each.startsWith("#")).toList()) {
      int space = line.lastIndexOf(' ');
      series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
    }
    return series;
  }
}
