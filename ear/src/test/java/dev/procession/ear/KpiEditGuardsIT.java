package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** KPI edits that are stale, or that would take more away than their own KPI. */
@SharedServer
class KpiEditGuardsIT {
  private static final String MODEL =
      """
      process: %s
      counters: {ticks: {add: [any]}}
      """;
  private static int processes;

  private final String process = "kpi-guards-" + ++processes;
  private final String route = "/api/processes/" + process;
  private final Stack stack;

  KpiEditGuardsIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeEach
  void addAKpi() {
    stack.rig().deploy(process, MODEL.formatted(process));
    stack.call(put("work", "{'title': 'Work', 'sum': 'ticks', 'by': ['ticks']}"));
  }

  @AfterEach
  void leaveNoAlerts() {
    stack.api().delete(route + "?confirm=" + process);
  }

  @Test
  void removingAKpiNamesTheFormulasBuiltOnItAndTheirAlertsAndWaitsForAYes() {
    stack.send(event(process, "a", "Tick"));
    stack.call(put("twice", "{'title': 'Double', 'is': '2 * work', 'target': 9, 'alert': 'bad'}"));
    stack.call(put("more", "{'is': 'twice + 1'}"));
    Rig.await(
        "its alert",
        () -> stack.api().get("/api/alerts?process=" + process).at("/items").size() == 1);

    HttpResponse<String> question = stack.call(edit("work").DELETE());

    assertThat(question.statusCode()).isEqualTo(409);
    assertThat(question.body()).contains("2 KPIs", "'Double' (twice), 'more'", "resolves 1 alert");
    assertThat(stack.rig().kpi(process, "more").intValue()).isEqualTo(3);
    assertThat(status(edit("more").DELETE())).isEqualTo(200);
    assertThat(stack.call(edit("work?confirm=true").DELETE()).body())
        .contains("\"misfits\":[\"twice\"]");
  }

  @Test
  void changingAKpiSoThatAFormulaDoesNotFitAsksToo() {
    stack.call(put("twice", "{'is': '2 * work', 'by': ['ticks']}"));

    HttpResponse<String> question = stack.call(put("work", "{'sum': 'ticks'}"));

    assertThat(question.statusCode()).isEqualTo(409);
    assertThat(question.body()).contains("'twice'");
    assertThat(status(put("work", "{'max': 'ticks', 'by': ['ticks']}"))).isEqualTo(200);
    assertThat(status(put("work?confirm=true", "{'sum': 'gone'}"))).isEqualTo(400);
    assertThat(status(put("work?confirm=true", "{'sum': 'ticks'}"))).isEqualTo(200);
  }

  @Test
  void removingAKpiThatHasParkedAnExpiredInstanceSaysThatTheInstanceWouldGo() {
    stack.call(put("broken", "{'sum': '1 / (ticks - 1)'}"));
    stack.send(event(process, "old", "Tick").with("ends", true).at("2001-01-01T00:00:00Z"));
    stack.rig().deploy(process, MODEL.formatted(process) + "retention: 30 days");

    HttpResponse<String> question = stack.call(edit("broken").DELETE());

    assertThat(question.statusCode()).isEqualTo(409);
    assertThat(question.body()).contains("removes 1 instance");
  }

  @Test
  void aNewKpiDoesNotOverwriteOneOfItsName() {
    assertThat(status(put("work", "{'max': 'span'}").header("If-None-Match", "*"))).isEqualTo(412);
    assertThat(stack.call(edit("work")).body()).contains("\"sum\":\"ticks\"");
    assertThat(status(put("other", "{'max': 'span'}").header("If-None-Match", "*"))).isEqualTo(200);
  }

  @Test
  void aStaleEditNeitherOverwritesNorRemovesNorBringsBackAKpi() {
    String first = tag();
    assertThat(status(put("work", "{'max': 'ticks'}").header("If-Match", first))).isEqualTo(200);

    assertThat(status(put("work", "{'min': 'ticks'}").header("If-Match", first))).isEqualTo(412);
    assertThat(status(edit("work").DELETE().header("If-Match", first))).isEqualTo(412);
    String second = tag();
    assertThat(status(edit("work").DELETE().header("If-Match", second))).isEqualTo(200);
    assertThat(status(put("work", "{'min': 'ticks'}").header("If-Match", second))).isEqualTo(412);
    assertThat(status(edit("work"))).isEqualTo(404);
  }

  private String tag() {
    return stack.call(edit("work")).headers().firstValue("ETag").orElseThrow();
  }

  private int status(HttpRequest.Builder request) {
    return stack.call(request).statusCode();
  }

  private HttpRequest.Builder edit(String name) {
    return stack.request(route + "/kpi-edits/" + name);
  }

  private HttpRequest.Builder put(String name, String json) {
    return edit(name).PUT(BodyPublishers.ofString(json.replace('\'', '"')));
  }
}
