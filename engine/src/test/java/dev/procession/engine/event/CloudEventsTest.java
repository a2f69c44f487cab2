package dev.procession.engine.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.procession.api.Event;
import dev.procession.engine.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloudEventsTest {
  private static final String FULL =
      event(
          """
          "process": "orders", "subject": "A-1", "time": "2026-03-02T10:15:00.123456789+01:00",
          "instanceseq": 3, "activity": "Pack \\"it\\"", "lifecycle": "START", "resource": "packer",
          "stepid": "s1", "ends": true, "tenant": "north", "data": {"n": 9007199254740993, "p": 19.90}""");

  private static String event(String more) {
    return "{\"specversion\": \"1.0\", \"id\": \"e1\", \"source\": \"shop\", \"type\": \"Placed\", "
        + more
        + "}";
  }

  @Test
  void readsEveryAttributeAndKeepsTheDataAsItWasWritten() {
    assertThat(CloudEvents.read(FULL))
        .isEqualTo(
            Event.of("shop", "e1", "Placed")
                .process("orders")
                .subject("A-1")
                .time(Instant.parse("2026-03-02T09:15:00.123456789Z"))
                .instanceSeq(3L)
                .activity("Pack \"it\"")
                .lifecycle("START")
                .resource("packer")
                .stepId("s1")
                .ends(true)
                .extension("tenant", "north")
                .data("{\"n\": 9007199254740993, \"p\": 19.90}")
                .build());
  }

  @Test
  void theNameOfTheDataMayHaveAnyLetterCase() {
    assertThat(CloudEvents.read(event("\"Data\": {\"n\": 1}")).data()).isEqualTo("{\"n\": 1}");
  }

  @Test
  void aRefusalGivesNoAdviceOnTheParsersSettings() {
    assertThatThrownBy(() -> CloudEvents.read(event("\"data\": NaN")))
        .hasMessageEndingWith("Non-standard token 'NaN'");
  }

  @Test
  void whatIsWrittenReadsBackTheSame() {
    Event event = CloudEvents.read(FULL);

    assertThat(CloudEvents.read(CloudEvents.write(event))).isEqualTo(event);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17", "1.50", "true", "\"text\"", "[1, {}]", "{}"})
  void dataMayBeAnyValueInAnyPlace(String data) {
    assertThat(CloudEvents.read(event("\"data\":" + data)).data()).isEqualTo(data);
    assertThat(CloudEvents.read(event("\"data\" : " + data + " , \"a\": 1")).data())
        .isEqualTo(data);
  }

  @Test
  void textThatSpellsANumberOrBooleanServesAndNamesHaveAnyCase() {
    Event event =
        CloudEvents.read(
            "\uFEFF" + event("\"instanceSeq\": \"2\", \"ends\": \"TRUE\", \"subject\": 7"));

    assertThat(List.of(event.instanceSeq(), event.ends(), event.subject()))
        .containsExactly(2L, true, "7");
  }

  @Test
  void aLoneSurrogateInTheDataIsEscapedSoThatItSurvivesStorage() {
    assertThat(CloudEvents.read(event("\"data\": \"a\uD800b\uD83D\uDE00\"")).data())
        .isEqualTo("\"a\\ud800b\uD83D\uDE00\"");
  }

  @Test
  void aBadElementSpoilsOnlyItself() {
    String deep = event("\"data\": " + "[".repeat(65) + "]".repeat(65));
    String large = event("\"data\": \"" + "x".repeat(Limits.EVENT_BYTES) + "\"");

    List<Decoded> elements =
        CloudEvents.decode("[" + String.join(",", FULL, deep, "7", large, FULL) + "]");

    assertThat(elements).extracting(Decoded::text).containsExactly(FULL, deep, "7", large, FULL);
    assertThat(elements.get(4).event()).isEqualTo(elements.get(0).event());
    assertThatThrownBy(elements.get(1)::event).hasMessageContaining("64 levels");
    assertThatThrownBy(elements.get(2)::event).hasMessageContaining("JSON object");
    assertThatThrownBy(elements.get(3)::event).hasMessageContaining("1 MiB");
  }

  static Stream<Arguments> badInputs() {
    return Stream.of(
        arguments("", "Expected JSON, but found an empty body"),
        arguments("not json", "Expected JSON, but found an error at line: 1, column: 4"),
        arguments("{\"id\": ", "Expected JSON, but found an error"),
        arguments("{}", "Expected the attribute 'specversion', but found none"),
        arguments(FULL + FULL, "Expected one JSON value, but found more"),
        arguments(FULL.replace("1.0", "0.3"), "Expected 'specversion' to be 1.0, but found 0.3"),
        arguments(
            event("\"time\": \"2026-03-02 09:15\""), "Expected 'time' to be an RFC 3339 time"),
        arguments(
            event("\"time\": \"2026-02-30T00:00:00Z\""), "Expected 'time' to be an RFC 3339 time"),
        arguments(event("\"instanceseq\": 1.5"), "Expected 'instanceseq' to be a whole number"),
        arguments(event("\"ends\": \"yes\""), "Expected 'ends' to be true or false, but found yes"),
        arguments(event("\"subject\": {}"), "Expected 'subject' to be text, a number or a boolean"),
        arguments(
            event("\"subject\": \"a\\u0000\""),
            "Expected 'subject' to be printable text, but found the character U+0000"),
        arguments(event("\"activity\": \"\\ud800\""), "Expected 'activity' to be printable text"),
        arguments(
            event("\"subject\": \"" + "é".repeat(257) + "\""),
            "'subject' is over the limit of 512 bytes"),
        arguments(
            event("\"data\": " + "[".repeat(5000)), "The event is over the limit of 64 levels"),
        arguments(
            "[" + FULL + "," + event("\"ends\": 1") + "]", "Event 2 (id 'e1'): Expected 'ends'"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badInputs")
  void badInputGetsItsReason(String json, String reason) {
    assertThatThrownBy(() -> CloudEvents.readAll(json))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageStartingWith(reason);
  }

  @Test
  void bytesMustBeUtf8() {
    assertThatThrownBy(() -> CloudEvents.readAll(event("\"subject\": \"é\"").getBytes(ISO_8859_1)))
        .hasMessageContaining("UTF-8");
  }

  @Test
  void inTheBinaryModeTheBodyIsTheData() {
    Map<String, String> sent = Map.of("specversion", "1.0", "id", "1", "source", "s", "type", "T");

    assertThat(CloudEvents.fromBinary(sent, "application/json", "12".getBytes(UTF_8)).data())
        .isEqualTo("12");
    assertThat(CloudEvents.fromBinary(sent, "text/plain", "a\"".getBytes(UTF_8)).data())
        .isEqualTo("\"a\\\"\"");
    assertThat(CloudEvents.fromBinary(sent, "image/png", new byte[] {1}).extensions())
        .containsEntry("data_base64", "AQ==");
  }

  @Test
  void damagedTextGivesOnlyCleanErrors() {
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder("[" + FULL + "]");
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(4),
            text.substring(random.nextInt(text.length())).substring(0, 1));
      }
      try {
        for (Event event : CloudEvents.readAll(text.toString())) {
          assertThat(CloudEvents.readAll(CloudEvents.write(event))).hasSize(1);
        }
      } catch (InvalidEventException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 4999);
  }

  @Test
  void agreesWithTheJavaSdkOnItsTestFiles() throws IOException {
    try (Stream<Path> all = Files.list(TestData.external("cloudevents"))) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".json")).toList();
      assertThat(files).isNotEmpty();
      for (Path file : files) {
        byte[] json = Files.readAllBytes(file);
        if (file.getFileName().toString().startsWith("fail_")) {
          assertThatThrownBy(() -> CloudEvents.readAll(json))
              .isInstanceOf(InvalidEventException.class);
        } else {
          assertThat(CloudEvents.readAll(json))
              .extracting(Event::type)
              .containsExactly("mock.test");
        }
      }
    }
  }

  @Test
  void anEmptyChannelIsTheDefaultOneUnlessAnInstanceIsNamed() {
    String json =
        "{'specversion': '1.0', 'id': '1', 'source': 's', 'type': 'T', 'channel': ''%s}"
            .replace('\'', '"');
    assertThat(CloudEvents.readAll(json.replace("%s", "")).get(0).channel()).isEmpty();
    assertThat(CloudEvents.readAll(json.replace("%s", ", \"subject\": \"A\"")).get(0).channel())
        .isNull();
  }
}
