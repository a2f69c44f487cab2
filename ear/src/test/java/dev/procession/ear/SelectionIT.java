package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SharedServer
class SelectionIT {
  private static final String PROCESS = "/api/processes/selected";
  private static final String MODEL =
      """
      process: selected
      fields: {price: decimal, shop: string, due: time}
      events: {Closed: }
      end: [Closed]
      metrics:
        price: {type: decimal, set: {any: event.price}}
        shop: {type: string, set: {any: event.shop}}
        due: {type: time, set: {any: event.due}}
      kpis:
        open: {count: open}
        closed: {count: instances, at: ended}
        falling: {count: instances, at: due}
        dear: {sum: price, where: price > 9, by: [shop]}
        work: {count: steps, by: [resource]}
        either: {is: closed + falling}
      """;

  private final Stack stack;

  SelectionIT(Stack stack) {
    this.stack = stack;
  }

  @BeforeAll
  static void sendFiveInstances(Stack stack) {
    stack.rig().deploy("selected", MODEL);
    stack.send(
        on("a", "Sold", 1).data("{'price': 10, 'shop': 'North\\nEnd'}").with("resource", "desk 1"),
        on("a", "Closed", 3),
        on("b", "Sold", 2).data("{'price': 9, 'shop': 'South', 'due': '2030-01-01T00:00:00Z'}"),
        on("c", "Sold", 2).data("{'price': 100, 'shop': 'South'}"),
        on("c", "Packed", 5).with("resource", "desk 1"),
        on("d", "Packed", 4),
        on("e", "Sold", 5).data("{'price': 10}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          search=                                        | e d c b a
          sort=price                                     | b a e c d
          sort=-price                                    | c e a b d
          sort=shop                                      | a b c d e
          sort=-span&status=running                      | c e d b
          where=price%3E%3D10&where=shop!%3DSouth        | e a
          where=shop%3D(none)                            | e d
          where=shop~ORTH                                | a
          where=span%3E2 days                            | c
          where=started%3C2026-03-02                     | a
          kpi=open&to=2026-03-03                         | c b a
          kpi=open&from=2026-03-03&through=2026-03-03    | c b
          kpi=closed&from=2026-03-03                     | a
          kpi=falling&from=2030-01-01                    | b
          kpi=dear&by=shop&member=South                  | c
          kpi=dear&by=shop&member=(none)                 | e
          kpi=work&by=resource&member=desk 1&sort=price  | a c
          kpi=work&from=2026-03-05                       | e c
          kpi=either                                     | b a
          activity=Sold&next=Packed                      | c
          activity=Sold&next=Packed&view=steps           | c
          first=Packed                                   | d
          standing=Sold                                  | e b
          """)
  void aListPagesThroughExactlyTheSelectedInstancesInOrder(String query, String ids) {
    String encoded = query.replace(" ", "%20");

    List<JsonNode> found = stack.api().list(PROCESS + "/instances?limit=1&" + encoded, 100);

    assertThat(found.stream().map(each -> each.path("id").asText()).collect(joining(" ")))
        .isEqualTo(ids);
    assertThat(stack.api().get(PROCESS + "/count?" + encoded).path("count").asInt())
        .isEqualTo(found.size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          where=colour%3Dred | Expected one of instance, started
          where=price%3Dred  | Price: Expected a number
          where=price        | Expected a condition
          kpi=open&by=shop   | Expected a dimension
          from=2026-03-02    | Expected 'from' only together with 'kpi'
          next=Packed        | Expected 'next' only together with 'activity'
          cursor=YQp4        | Expected 'cursor'
          """)
  void aBadSelectionIsRefusedWithWhatWasExpected(String query, String message) {
    assertThatThrownBy(() -> stack.api().get(PROCESS + "/instances?" + query))
        .hasMessageStartingWith(message);
  }

  private static Sample on(String instance, String type, int day) {
    return event("selected", instance, type).at("2026-03-0" + day + "T12:00:00Z");
  }
}
