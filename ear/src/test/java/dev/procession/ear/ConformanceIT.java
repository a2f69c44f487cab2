package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.procession.cli.client.Models;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.conformance.Sketch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Orders that are placed, then paid and packed in either order, and then shipped. */
@SharedServer
class ConformanceIT {
  private static final String MODEL =
      """
      process: %s
      events: {Shipped: }
      end: Shipped
      diagram: {activities: {Boxed: Packed}, ignore: Noted}
      triggers:
        astray: {if: not conforms, alert: "{instance} is astray"}
      kpis:
        all: {count: instances, by: conforms}
        clean: {count: instances, where: conforms}
      """;

  private final Stack stack;

  ConformanceIT(Stack stack) {
    this.stack = stack;
  }

  static void deploy(Stack stack, String process) {
    stack.rig().deploy(process, MODEL.formatted(process));
    byte[] diagram =
        Sketch.file(Sketch.graph("s>Placed>p1>Paid>p2>Shipped>e p1>Packed>p2")).getBytes(UTF_8);
    new Models(stack.api(), process, note -> {}).deployDiagram("orders.bpmn", diagram, "");
  }

  /** Each order's steps are an hour apart. Its ID is its place among them. */
  static void send(Stack stack, String process, String... orders) {
    List<Sample> events = new ArrayList<>();
    for (int order = 0; order < orders.length; order++) {
      Instant time = Instant.parse("2025-03-03T10:00:00Z").plus(Duration.ofDays(order));
      for (String step : Splitter.on(' ').split(orders[order])) {
        time = time.plus(Duration.ofHours(1));
        events.add(event(process, "O" + order, step).at(time).with("id", time.toString()));
      }
    }
    stack.send(events.toArray());
  }

  private JsonNode get(String process, String route) {
    return stack.api().get("/api/processes/" + process + route);
  }

  private List<String> ids(String process, String filter) {
    return get(process, "/instances?sort=instance&" + filter).path("items").findValuesAsText("id");
  }

  @Test
  void deviationsAreCountedAndEachFigureLeadsToItsInstances() {
    String process = "conformance";
    deploy(stack, process);

    send(
        stack,
        process,
        "Placed Boxed Paid Shipped",
        "Placed Packed Shipped",
        "Placed Paid Paid Odd Noted Packed Shipped",
        "Placed Paid");

    assertThat(get(process, "/conformance").toString().replace('"', '\''))
        .isEqualTo(
            "{'instances':4,'conforming':2,'deviating':2,'undecided':0,'unaligned':0,'deviations':3,'items':["
                + "{'kind':'skipped','activity':'Paid','instances':1,'steps':1,'delay':-3600,'cost':-3600},"
                + "{'kind':'extra','activity':'Odd','instances':1,'steps':1,'delay':10800,'cost':10800},"
                + "{'kind':'extra','activity':'Paid','instances':1,'steps':1,'delay':10800,'cost':10800}]}");
    assertThat(get(process, "/conformance?where=deviations%3C2").path("deviations").asInt())
        .isOne();
    assertThat(ids(process, "skipped=Paid")).containsExactly("O1");
    assertThat(ids(process, "extra=Odd")).containsExactly("O2");
    assertThat(ids(process, "where=conforms%3Dyes")).containsExactly("O0", "O3");
    assertThat(ids(process, "standingAt=Packed")).containsExactly("O3");
    assertThat(ids(process, "flow=Packed-p2&element=Paid")).containsExactly("O0", "O2");
    assertThat(stack.kpi(process, "clean").path("value").asInt()).isEqualTo(2);
    JsonNode drawn = get(process, "/diagram/elements");
    assertThat(drawn.path("notInDiagram")).hasToString("[\"Odd\"]");
    assertThat(
            drawn
                .path("elements")
                .valueStream()
                .filter(each -> each.path("id").asText().equals("Packed")))
        .singleElement()
        .asString()
        .contains("\"count\":3,", "\"standing\":1,", "\"median\":3600,\"total\":25200");
    assertThat(get(process, "/instances/O1/conformance").at("/items/0/element").asText())
        .isEqualTo("Paid");
    stack.run("verify", "--process", process).done();
  }

  @Test
  void anAlertGoesOutAtTheFirstWrongStepAndALateEventWithdrawsIt() {
    String process = "conformance-late";
    deploy(stack, process);
    Instant now = Instant.now();
    String alerts = "/api/alerts?process=" + process + "&status=";

    stack.send(event(process, "A", "Paid").at(now));
    assertThat(stack.api().get(alerts + "open").path("items")).hasSize(1);
    assertThat(ids(process, "skipped=Placed")).containsExactly("A");

    stack.send(event(process, "A", "Placed").at(now.minusSeconds(5)));
    assertThat(stack.api().get(alerts + "withdrawn").path("items")).hasSize(1);
    assertThat(stack.instance(process, "A").path("conforms").asBoolean()).isTrue();
    assertThat(get(process, "/conformance").path("items")).isEmpty();
  }

  @Test
  void aLargeInstanceIsAlignedWholeThoughItsFactsGoOnFromACheckpoint() {
    String process = "conformance-large";
    deploy(stack, process);
    send(stack, process, "Placed Packed" + " Noted".repeat(300));
    assertThat(ids(process, "standingAt=Paid")).containsExactly("O0");

    stack.send(event(process, "O0", "Shipped").at("2025-06-01T00:00:00Z"));

    assertThat(get(process, "/conformance").path("items").findValuesAsText("activity"))
        .containsExactly("Paid");
  }
}
