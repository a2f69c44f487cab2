package dev.procession.engine.monitor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.engine.TestData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Event expressions, from their text to the firings. */
class EventExpressionsTest {
  private static String events(String fields) {
    return "ABCDEFG"
        .chars()
        .mapToObj(type -> "event " + (char) type + " {" + fields + "}")
        .collect(joining());
  }

  private static String listening(String fields, String expression, String action) {
    return events(fields)
        + " monitor M { action onload() { on "
        + expression
        + " { print "
        + action
        + "; } } }";
  }

  @Test
  void everyPublicCaseFiresWhenEsperDoes() throws IOException {
    JsonNode all = new ObjectMapper().readTree(TestData.external("patterns/cases.json").toFile());
    StringBuilder events = new StringBuilder();
    all.get("events")
        .forEach(
            event ->
                events.append(
                    "&TIME(%s)\n%s()\n"
                        .formatted(event.get(0).asDouble() / 1000, event.get(1).asText())));
    events.append("&TIME(%s)".formatted(all.get("endMs").asDouble() / 1000));
    assertThat(all.get("cases")).hasSize(198);
    for (JsonNode each : all.get("cases")) {
      List<String> times = new ArrayList<>();
      each.get("firesAtMs").forEach(time -> times.add(time.asText()));
      String expression = each.get("on").asText();
      List<String> lines =
          MonitorFixture.play(
              listening("", expression, "(currentTime * 1000.0).round()"), events.toString());
      assertThat(lines.stream().filter(line -> !line.contains(": warning: ")))
          .as(expression)
          .containsExactlyElementsOf(times);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      A() as a -> B() as b               | A1B1
      all A() as a -> B() as b           | A1B1 A2B1 A3B3
      A() as a -> all B() as b           | A1B1 A1B2 A1B3
      all (A() as a -> B() as b)         | A1B1 A3B3
      all A() as a -> all B() as b       | A1B1 A2B1 A1B2 A2B2 A1B3 A2B3 A3B3
      all (A() as a -> all B() as b)     | A1B1 A1B2 A1B3 A3B3 A3B3
      all A() as a -> B(n = a.n) as b    | A1B1 A2B2 A3B3
      all A() as a and all B(>2) as b    | A1B3 A2B3 A3B3
      all A(n in (1:3]) as a -> B() as b | A2B1 A3B3
      all A([1:3)) as a -> B() as b      | A1B1 A2B1
      """)
  void repetitionAndOrderPairTheseEvents(String expression, String pairs) {
    String events = "C1 A1 F1 A2 C2 B1 D1 E1 B2 A3 G1 B3".replaceAll("(\\d) ?", "($1)\n");
    assertThat(
            MonitorFixture.play(
                listening("integer n;", expression, "\"A\" + a.n + \"B\" + b.n"), events))
        .containsExactly(pairs.split(" "));
  }

  /** Events are a type and the second at which it comes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      all A()                                | A1 B2 A3             | 1 3
      A() and B()                            | B1 C2 A3 B4          | 3
      A() or B()                             | C1 B2 A3             | 2
      A(n = 1) xor A(n < 5)                  | A1                   | ''
      A(n = 1) xor A(n < 5)                  | A2                   | 2
      all A() and not B()                    | A1 A2 B3 A4          | 1 2
      all A() and !B()                       | A1 B3 A4             | 1
      A() and not A()                        | A1                   | ''
      not A()                                | A1                   | 0
      A() -> B() -> A()                      | A1 B2 C3 A4          | 4
      A() -> B() or C() and D()              | C1 A2 D3 C4          | 4
      A() -> B() within(3.0)                 | A1 B4                | ''
      A() -> B() within 3.5                  | A1 B4                | 4
      all (A() within(2.0))                  | A5                   | 5
      wait(2.5)                              | A9                   | 2.5
      all wait(40)                           | A1                   | 40 80
      wait(1 minute 30 seconds)              | A1                   | 90
      all A() -> wait(2.0) -> A()            | A1 A2 A4             | 4 4
      all at(*, *, *, *, *)                  | A1                   | 60
      all at(0, 0, 1, 1, 4, [5, 20:21])      | A1                   | 5 20 21
      all at(1, *, *, *, *, */20)            | A1                   | 60 80 100
      all any()                              | A1 G2                | 1 2
      all A() -> not B() within 7.0          | A1 B3 A5 A20 B26     | 12
      A() -> not B() within(7.0)             | A1 B3                | 1
      all A() and B() within 15.0            | A20 B30 B31 A50 B60  | 30 60
      A() and B() and C() within 5           | A1 B4 C7 A8          | 8
      all wait(2.0) and A()                  | A1 A3 A3 A9          | 2 4 9
      (all wait(40.0)) and A()               | A1                   | 40 80
      all ((A() and B()) or C()) -> not D() within 7.0 | A1 B2 C20 D22 C30 | 9 37
      """)
  void eachOperatorFiresAtTheseTimes(String expression, String happenings, String times) {
    String events = happenings.replaceAll("([A-G])(\\d+) ?", "&TIME($2)\n$1($2)\n") + "&TIME(100)";
    List<String> lines =
        MonitorFixture.play(listening("integer n;", expression, "currentTime"), events);
    assertThat(lines.stream().filter(line -> !line.startsWith("m.mon")).collect(joining(" ")))
        .isEqualTo(times);
  }
}
