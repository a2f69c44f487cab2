package dev.procession.engine.chain.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.procession.api.chain.Message;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapperCodecTest {
  private static CodecFixture codecs(String settings) {
    return new CodecFixture(
        new MapperCodec(CodecFixture.setup(settings)), new JsonCodec(CodecFixture.setup("{}")));
  }

  @Test
  void flatJsonBecomesAnEventsAttributesAndData() {
    CodecFixture codecs =
        codecs(
            """
            towardsHost:
              mapFrom:
                - metadata.subject: payload.order
              compose:
                - metadata.id: "{metadata.subject}-{payload.status}"
              lookup:
                - metadata.type: {from: payload.status, values: {N: Placed, S: Shipped, T: Test}}
              parseTime:
                - metadata.time: {from: payload.at, format: dd.MM.yyyy HH:mm, zone: Europe/Berlin}
              remove: [payload.at, payload.status]
            Shipped: {towardsHost: {set: {metadata.ends: true}}}
            Test: {towardsHost: {drop: true}}
            """);

    codecs.receive("{\"order\":17.0,\"status\":\"S\",\"at\":\"02.03.2026 10:15\",\"kg\":2}");
    codecs.receive("{\"order\":18,\"status\":\"T\",\"at\":null}");

    assertThat(codecs.payloads()).containsExactly(Map.of("kg", 2));
    assertThat(codecs.passed.get(0).metadata())
        .containsEntry("id", "17-S")
        .containsEntry("type", "Shipped")
        .containsEntry("ends", "true")
        .containsEntry("time", Instant.parse("2026-03-02T09:15:00Z"));
    assertThat(codecs.reasons()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1772442900", "1772442900000", "1.7724429E9", "\"2026-03-02 09:15\""})
  void commonTimesNeedNoFormat(String time) {
    CodecFixture codecs = codecs("towardsHost: {parseTime: {metadata.time: payload.at}}");

    assertThat(codecs.receive("{\"at\":" + time + "}").passed.get(0).text("time"))
        .isEqualTo("2026-03-02T09:15:00Z");
  }

  @Test
  void pathsReachIntoMapsListsDottedNamesAndHeaders() {
    CodecFixture codecs =
        codecs(
            """
            "*":
              towardsHost:
                copyFrom: {payload.body.to.shop: metadata.http.headers.X-Shop}
                mapFrom:
                  - metadata.subject: payload.order.id
                  - metadata.sag.type: payload.kinds.1
                  - payload: payload.body
            """);

    codecs.receive(
        Message.of("{\"order.id\":\"A\",\"kinds\":[\"x\",\"y\"],\"body\":{}}")
            .with("http", Map.of("headers", Map.of("x-shop", "north"))));

    assertThat(codecs.payloads()).containsExactly(Map.of("to", Map.of("shop", "north")));
    assertThat(codecs.passed.get(0).metadata())
        .containsEntry("subject", "A")
        .containsEntry("type", "y");
  }

  @Test
  void aMissingFieldIsRejectedUnlessAllowedOrDefaulted() {
    String rule = "towardsHost: {mapFrom: {payload.b: payload.a}%s}\n";

    assertThat(codecs(rule.formatted("")).receive("{}").reasons())
        .containsExactly("Expected payload.a, to make payload.b of it, but found no such field");
    assertThat(codecs(rule.formatted("") + "allowMissing: true").receive("{}").payloads())
        .containsExactly(Map.of());
    assertThat(codecs(rule.formatted(", defaultValue: {payload.b: x}")).receive("{}").payloads())
        .containsExactly(Map.of("b", "x"));
  }

  @Test
  void aRejectedMessageIsKeptAsItCame() {
    CodecFixture codecs =
        codecs(
            """
            towardsHost:
              mapFrom: {metadata.type: payload.a}
              lookup: {metadata.type: {values: {N: Placed}}}
            """);

    assertThat(codecs.receive("{\"a\":\"Q\"}").kept()).containsExactly("{a=Q}");
    assertThat(codecs.reasons())
        .containsExactly("Expected metadata.type to be one of 'N', but found 'Q'");
  }

  @Test
  void outboundRulesGoByTheEventsType() {
    CodecFixture codecs =
        codecs("Late: {towardsTransport: {copyFrom: {payload.kind: metadata.type}}}");

    codecs.send(Message.of(Map.of()).with("type", "Late")).send(Map.of());

    assertThat(codecs.payloads()).containsExactly("{\"kind\":\"Late\"}", "{}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mapFrom: {metadata.id: payload.id}                      | towardsHost or towardsTransport
          towardsHost: {mapfrom: {}}                              | one of the settings copyFrom
          towardsHost: {mapFrom: {subject: payload.id}}           | a path such as
          towardsHost: {compose: {metadata.id: payload.id}}       | text in quotes
          towardsHost: {lookup: {metadata.id: {from: payload.a}}} | 'values' to look
          towardsHost: {parseTime: {payload.at: {zone: Berlin}}}  | a zone such as
          """,
      quoteCharacter = '"')
  void wrongSettingsAreRefusedAtTheStart(String settings, String expected) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> codecs(settings))
        .withMessageStartingWith("Expected " + expected);
  }
}
