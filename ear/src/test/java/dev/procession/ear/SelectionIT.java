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
import org.junit.jupiter.api.Test;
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
          from=2026-03-02&through=2026-03-04             | d c b
          where=data.shop=South                          | c b
          where=data.price%3E9.5&sort=-data.price        | c e a
          where=data.due=2030-01-01                      | b
          where=age%3E1 day&sort=age                     | e d b c
          in=shop=South&in=shop=(none)                   | e d c b
          in=data.shop=North%0AEnd                       | a
          in=lastActivity=Packed&sort=lastResource       | c d
          where=lastResource=desk 1                      | c a
          has=Sold&lacks=Closed&lacks=Packed             | e b
          earlier=Sold&later=Packed                      | c
          earlier=Packed&later=Sold                      | ''
          resource=desk 1                                | c a
          kpi=dear&sort=-@dear                           | c e a
          kpi=dear&behind=kpi%3Dclosed%26period%3Dall    | a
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
          kpi=open&by=colour | Expected a dimension
          where=data.prize=1 | Expected a field of this process's events (data.due, data.price, data.shop)
          sort=data.prize    | Expected a field
          in=price%3E=5      | Expected a name and a value
          earlier=Sold       | Expected 'earlier' only together with 'later'
          group=shop=South   | Expected 'group' only together with 'kpi'
          behind=has%3DSold  | Expected 'behind' to hold kpi=NAME
          next=Packed        | Expected 'next' only together with 'activity'
          cursor=YQp4        | Expected 'cursor'
          """)
  void aBadSelectionIsRefusedWithWhatWasExpected(String query, String message) {
    assertThatThrownBy(() -> stack.api().get(PROCESS + "/instances?" + query))
        .hasMessageStartingWith(message);
  }

  @Test
  void theExportOfInstancesHasTheFieldsThatTheListIsSortedOrFilteredBy() {
    String csv =
        stack
            .call(stack.request(PROCESS + "/export/instances?sort=-data.price&in=data.shop=South"))
            .body();

    assertThat(csv.lines())
        .satisfiesExactly(
            header -> assertThat(header).endsWith(",data.price,data.shop"),
            first -> assertThat(first).startsWith("c,").endsWith(",100,South"),
            second -> assertThat(second).startsWith("b,").endsWith(",9,South"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?has=Packed                                | /instances         | 2
          ?from=2026-03-02&to=2026-03-03             | /span/max          | 259200
          /kpis?has=Packed                           | /items/3/value     | 100
          /kpis/dear?where=data.shop=South           | /value             | 100
          /kpis/dear?by=status                       | /groups/running    | 110
          /kpis/work?by=resource&by=data.shop        | /rows/1/members    | ["(none)","South"]
          /kpis/work?by=resource                     | /rows/0/instances  | 5
          /measure?count=instances&by=shop           | /groups/South      | 2
          /measure?p25=data.price                    | /value             | 9.75
          /measure?avg=span&has=Closed               | /unit              | "s"
          /measure?avg=completed                     | /value             | 0.2
          /measure?distinct=shop&step=day            | /series/1/value    | 1
          /measure?sum=price&kpi=dear&by=shop&member=South | /value             | 100
          /histogram?of=price                        | /items/0           | {"from":5,"to":10,"instances":1}
          /values?of=data.shop&find=sou              | /items             | [{"value":"South","instances":2}]
          /values?of=@resource                       | /items/0/instances | 2
          /map?has=Packed                            | /edges/0/median    | 259200
          /variants?has=Closed                       | /items/0/span      | {"avg":172800,"median":172800}
          """)
  void everyFigureTakesTheFilter(String route, String place, String expected) {
    assertThat(stack.api().get(PROCESS + route).at(place)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /measure                     | Expected one measure
          /measure?avg=span&sum=price  | Expected one measure
          /measure?avg=shop            | Expected a number or a duration
          /measure?sum=data.shop       | Expected a number or a duration
          /measure?p100=price          | Expected only the parameters
          /kpis/dear?by=data.colour    | Expected a field
          /histogram?of=started        | Expected a number or a duration
          """)
  void aQuestionWithNoAnswerIsRefused(String route, String message) {
    assertThatThrownBy(() -> stack.api().get(PROCESS + route)).hasMessageStartingWith(message);
  }

  @Test
  void tablesAndEventsComeAsCsvUnderTheFilter() {
    assertThat(text("/kpis/dear?by=shop&lacks=Closed&format=csv").lines())
        .containsExactly("shop,value,instances", "South,100,1", "(none),10,1");
    assertThat(text("/map?has=Packed&format=csv"))
        .contains("path,Sold,Packed,1,259200,259200,259200");
    assertThat(text("/variants?format=csv&limit=1").lines()).hasSize(5);
    assertThat(text("/export/events?format=cloudevents&has=Packed").lines()).hasSize(3);
  }

  private String text(String route) {
    return stack.call(stack.request(PROCESS + route)).body();
  }

  private static Sample on(String instance, String type, int day) {
    return event("selected", instance, type).at("2026-03-0" + day + "T12:00:00Z");
  }
}
