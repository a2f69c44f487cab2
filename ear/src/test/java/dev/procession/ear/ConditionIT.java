package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.cli.client.Api;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A condition means the same in the list, in its export and in a KPI. */
@SharedServer
class ConditionIT {
  private static final String PROCESS = "/api/processes/conditions";
  private static final String MODEL =
      """
      process: conditions
      zone: Europe/Berlin
      fields: {shop: string, items: integer, price: decimal, weight: float, rush: boolean, due: time}
      events: {Closed: }
      end: [Closed]
      metrics:
        shop: {type: string, set: {any: event.shop}}
        items: {type: integer, set: {any: event.items}}
        price: {type: decimal, set: {any: event.price}}
        weight: {type: float, set: {any: event.weight}}
        rush: {type: boolean, set: {any: event.rush}}
        due: {type: time, set: {any: event.due}}
      kpis:
      """;

  /** Pairs of a value's name and what it is compared with. */
  private static final String OPERANDS =
      """
      shop North|shop Örebro|shop ～|instance c|items 2|items 2.5|events 2|price 1,200|price €9.50
      weight 0.1|rush yes|rush 1|rush No|completed true|duration 1 d 12 h|span 0|started 2026-11-10
      started 10 Nov 2026, 00:30:00 CET|started 2026-11-09T23:30:00.250Z|ended 11 Nov 2026
      due 2026-11-10|due 2026-11-10 23:59|due 9999-12-31|due 0001-01-01""";

  private static final List<String> CONDITIONS =
      Stream.of(
              Stream.of(OPERANDS.split("[|\n]"))
                  .flatMap(
                      pair ->
                          Stream.of("=", "!=", "<", "<=", ">", ">=")
                              .map(symbol -> pair.replaceFirst(" ", symbol))),
              Stream.of("shop", "items", "price", "weight", "rush", "due", "ended", "duration")
                  .flatMap(name -> Stream.of(name + "=(none)", name + "!=(none)")),
              Stream.of("shop~ORT", "shop~öRE", "shop~%", "instance~C"))
          .flatMap(some -> some)
          .toList();

  private final Stack stack;

  ConditionIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeAll
  static void sendFiveInstances(Stack stack) {
    String kpis =
        IntStream.range(0, CONDITIONS.size())
            .mapToObj(
                n -> "  k%d: {count: instances, filter: '%s'}".formatted(n, CONDITIONS.get(n)))
            .collect(joining("\n"));
    stack.rig().deploy("conditions", MODEL + kpis);
    stack.send(
        on("a", "2026-11-09T22:59:59.999Z")
            .data("{'shop': 'North', 'items': 1, 'price': 9.5, 'rush': true, 'due': '0001-01-01'}"),
        on("b", "2026-11-09T23:30:00.250Z")
            .data("{'shop': 'Örebro', 'items': 2, 'weight': 0.1, 'due': '2026-11-10'}"),
        on("b", "2026-11-11T11:30:00.250Z").with("type", "Closed"),
        on("c", "2026-11-10T22:59:59.9999999Z")
            .data("{'shop': 'north', 'price': 1200.00, 'due': '2026-11-10T23:59:59.9999999'}"),
        on("d", "2026-11-10T23:00:00Z")
            .data("{'shop': '😀', 'items': 3, 'weight': 2, 'rush': false, 'due': '9999-12-31'}"),
        on("e", "2026-11-12T12:00:00Z"));
  }

  @Test
  void aKpiCountsWhatTheListShowsForEveryKindOfValueAndComparison() {
    List<Integer> counted =
        stack.api().list(PROCESS + "/kpis", 1000).stream()
            .map(kpi -> kpi.path("value").asInt())
            .toList();

    assertThat(counted).hasSameSizeAs(CONDITIONS).contains(0, 1, 2, 3, 4, 5);
    for (int n = 0; n < CONDITIONS.size(); n++) {
      assertThat(list(CONDITIONS.get(n))).as(CONDITIONS.get(n)).hasSize(counted.get(n));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          started=2026-11-10                 | b c
          started!=2026-11-10                | a d e
          started<=2026-11-10                | a b c
          started<2026-11-10                 | a
          started>2026-11-10                 | d e
          started>=10 Nov 2026               | b c d e
          started=10 Nov 2026, 00:30:00 CET  | b
          started>2026-11-09T23:30:00Z       | b c d e
          ended=2026-11-11                   | b
          due=2026-11-10                     | b c
          due!=2026-11-10                    | a d e
          due<=9999-12-31                    | a b c d
          shop!=North                        | b c d e
          shop=(none)                        | e
          rush=1                             | a
          completed=no                       | a c d e
          duration>=1 d 12 h                 | b
          price=1,200 EUR                    | c
          """)
  void aConditionFindsTheInstancesThatItSpeaksOf(String condition, String ids) {
    assertThat(String.join(" ", list(condition))).isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rush=maybe          | Rush: Expected yes or no
          started=10/11/2026  | Started: Expected a date such as
          span>soon           | Span: Expected a duration such as
          price>(none)        | Price: Expected a value after 'is above'
          """)
  void aConditionThatCouldMeanSomethingElseIsRefused(String condition, String message) {
    assertThatThrownBy(() -> list(condition)).hasMessageStartingWith(message);
  }

  @Test
  void theExportHasTheOrderAndTheDaysOfTheList() {
    String route = PROCESS + "/export/instances?where=started=2026-11-10&sort=due";

    assertThat(stack.call(stack.request(route)).body().lines().skip(1))
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .startsWith("b,completed,2026-11-10T00:30:00.250+01:00,2026-11-11T12:30")
                    .endsWith(",2026-11-10T00:00:00+01:00"),
            second -> assertThat(second).startsWith("c,running,2026-11-10T23:59:59.999999+01:00"));
  }

  private List<String> list(String condition) {
    String route = Api.route(PROCESS + "/instances?sort=instance&where=%s", condition);
    return stack.api().list(route, 100).stream().map(each -> each.path("id").asText()).toList();
  }

  private static Sample on(String instance, String time) {
    return event("conditions", instance, "Sold").at(time);
  }
}
