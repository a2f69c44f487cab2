package dev.procession.emitter.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EventDataTest {
  private final EventData data = new EventData();

  static List<Arguments> plainValues() {
    return List.of(
        arguments("null", Double.NaN),
        arguments("[null,0.1]", List.of(Float.NEGATIVE_INFINITY, 0.1f)),
        arguments("\"MONDAY\"", DayOfWeek.MONDAY),
        arguments("\"2026-03-02\"", LocalDate.of(2026, 3, 2)),
        arguments("\"2026-03-02T08:00:00Z\"", OffsetDateTime.parse("2026-03-02T09:00+01:00")),
        arguments("\"1970-01-01T00:00:00Z\"", new java.sql.Date(0)),
        arguments("{\"1\":[true]}", Map.of(1, List.of(true))),
        arguments("{\"price\":19.90}", new JsonText("{\"price\": 19.90}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("plainValues")
  void plainDataTravels(String json, Object value) {
    data.variable("v", value);

    assertThat(data.toJson(null)).isEqualTo("{\"v\":" + json + "}");
  }

  static List<Arguments> otherValues() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    return List.of(
        arguments("bytes", new byte[1]),
        arguments("an object in a list", List.of(new Object())),
        arguments("a long text", "x".repeat(2 << 20)),
        arguments("a long list", Collections.nCopies(100_000, 1)),
        arguments("a long number", BigInteger.TEN.pow(1_000)),
        arguments("a cycle", Named.of("itself", cycle)),
        arguments("broken JSON", new JsonText("{")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("otherValues")
  void anythingElseIsOnlyNamed(String what, Object value) {
    data.variable("v", value);

    assertThat(data.toJson(null)).as(what).isEqualTo("{\"bpmn\":{\"omitted\":[\"v\"]}}");
  }

  @Test
  void manyLargeVariablesLeaveRoomForTheEventAndForSmallOnes() {
    for (int number = 0; number < 40; number++) {
      data.variable("text" + number, "x".repeat(60_000));
    }
    data.variable("amount", 5);

    assertThat(data.toJson(null)).hasSizeLessThan(600_000).contains("\"amount\":5", "\"text39\"]");
  }

  @Test
  void aVariableDoesNotReplaceTheBusinessKey() {
    data.variable("businessKey", "other");

    assertThat(data.toJson("C-1")).startsWith("{\"businessKey\":\"C-1\"").doesNotContain("other");
  }

  @Test
  void aLongNameIsCutBetweenCharacters() {
    assertThat(AttributeNames.printable("a" + "😀".repeat(200))).isEqualTo("a" + "😀".repeat(127));
  }
}
