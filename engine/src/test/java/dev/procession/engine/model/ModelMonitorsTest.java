package dev.procession.engine.model;

import static dev.procession.engine.model.ModelRun.time;
import static dev.procession.engine.model.ModelRun.under;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.engine.model.firing.Deadline;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.model.rule.RuleFailure;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelMonitorsTest {
  private static final String MODEL =
      """
      events: {Paid: {fields: {amount: integer}}, Reminded: {fields: {level: integer}}, Closed: }
      end: Closed
      metrics:
        rise: {type: integer, set: {Jump: event.by}}
        level: {type: integer, set: {Reminded: event.level}}
      counters: {seen: {add: any}}
      triggers: {jumped: {when: all Jump(by > 5)}}
      monitors: |
        event Jump { integer by; }
        monitor Watch {
          sequence<integer> amounts;
          action onload() {
            on all Paid() as p {
              ifpresent p.amount as amount {
                if amounts.size() > 0 { route Jump(amount - amounts[0] + 0 / amount); }
                amounts.insert(amount, 0);
              }
            }
            on wait(1 hour) { route Reminded(2); send Jump(0) to "out"; }
          }
          action ondie() { print amounts; }
        }
      """;

  @Test
  void whatMonitorsRouteReachesMetricsAndTriggersButIsNotInAny() throws Exception {
    ModelRun order =
        under(MODEL).on("Paid", "{'amount': 1}").on("Paid").on("Paid", "{'amount': 10}");
    assertThat(order.get("rise")).isEqualTo("9");
    assertThat(order.get("jumped")).isEqualTo("1");
    assertThat(order.get("seen")).isEqualTo("3");
    assertThat(order.values.events()).isEqualTo(3);
  }

  @Test
  void theirTimersAreDeadlinesAndTheirSendsAreNumbered() throws Exception {
    ModelRun order = under(MODEL).at("09:00").on("Other");
    assertThat(order.values.deadlines())
        .containsExactly(new Deadline(Firing.MONITORS, time("10:00")));
    assertThat(order.until("10:00").get("level")).isEqualTo("2");
    assertThat(order.firings)
        .extracting(firing -> firing.trigger() + firing.number())
        .containsExactly("(monitors)1");
  }

  @Test
  void theEndEndsThem() throws Exception {
    ModelRun order = under(MODEL).on("Paid", "{'amount': 1}");
    List<String> lines = new ArrayList<>();
    order.values.onLine(line -> lines.add(line.text()));
    order.on("Closed").on("Paid", "{'amount': 10}");
    assertThat(lines).containsExactly("[1]");
    assertThat(order.get("rise")).isEqualTo("absent");
    assertThat(order.values.deadline()).isNull();
  }

  @Test
  void anErrorInOneIsAFaultAtItsLine() throws Exception {
    RuleFailure fault = under(MODEL).on("Paid", "{'amount': 1}").faultOn("Paid", "{'amount': 0}");
    assertThat(fault)
        .hasMessage(
            "monitors (line 16): ArithmeticException: Expected a divisor other than zero, but found 0");
  }

  @Test
  void theyMayDeclareAnEventThemselves() throws Exception {
    ModelRun order =
        under(
                """
        events: {Paid: {fields: {amount: decimal}}}
        end: Enough
        monitors: |
          event Paid { string instance; float amount; }
          event Enough {}
          monitor M { action onload() { on Paid("A-1", > 2.0) -> wait(60) { route Enough(); } } }
        """)
            .at("09:00")
            .on("Paid", "{'amount': 2.5}")
            .until("10:00");
    assertThat(order.values.ended()).isEqualTo(time("09:01"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "monitor.subscribe(\"c\");",
        "context c := context(\"c\");",
        "spawn onload() to context.current();"
      })
  void theyCannotUseContextsOrSubscribe(String statement) {
    assertThatThrownBy(
            () -> under("monitors: |\n  monitor M { action onload() {\n  " + statement + " } }"))
        .hasMessageMatching("m.yaml:4:\\d+: A model's monitors cannot use contexts or subscribe");
  }
}
