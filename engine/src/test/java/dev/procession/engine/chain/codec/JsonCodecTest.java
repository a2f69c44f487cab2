package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonCodecTest {
  private static final Map<String, Integer> ONE = Map.of("n", 1);
  private static final Map<String, Integer> TWO = Map.of("n", 2);

  private final CodecFixture codecs = new CodecFixture(new JsonCodec(CodecFixture.setup("{}")));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"n\":1}, {\"n\":2}]",
        "\uFEFF\r\n{\"n\":1}\r\n\r\n\uFEFF{\"n\":2}\r\n",
        "{\"n\":1}{\"n\":2}",
        "{\n  \"n\": 1\n}\n[] [\n{\"n\":2}]"
      })
  void everyObjectBecomesANumberedPart(String json) {
    codecs.receive(json).receive(json.getBytes(UTF_8));

    assertThat(codecs.payloads()).containsExactly(ONE, TWO, ONE, TWO);
    assertThat(codecs.passed).extracting(it -> it.text(Message.PART)).startsWith("0", "1");
    assertThat(codecs.reasons()).isEmpty();
  }

  @Test
  void numbersStayExact() {
    String json = "{\"key\":9007199254740993,\"price\":19.90,\"big\":123456789012345678901234}";

    assertThat(JsonValues.write(codecs.receive(json).payloads().get(0))).isEqualTo(json);
  }

  @Test
  void theCharsetOfTheContentTypeIsHonoured() {
    byte[] json = "{\"city\":\"Köln\"}".getBytes(ISO_8859_1);

    codecs.receive(Message.of(json).with(Message.CONTENT_TYPE, "text/json; charset=latin1"));
    codecs.receive(json);

    assertThat(codecs.payloads()).containsExactly(Map.of("city", "Köln"));
    assertThat(codecs.reasons()).singleElement().asString().contains("Invalid UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"n\": oops}", "{\"n\":", "{\"n\":\"cut", "{\"n\":[1,", "# a remark"})
  void aBrokenLineSpoilsOnlyItself(String line) {
    codecs.receive("{\"n\":1}\n" + line + "\n{\"n\":2}\n{\"n\":1}\n");

    assertThat(codecs.payloads()).containsExactly(ONE, TWO, ONE);
    assertThat(codecs.kept()).containsExactly(line + "\n");
    assertThat(codecs.reasons().get(0))
        .startsWith("Expected JSON in UTF-8, but found an error in line 2");
  }

  @Test
  void anObjectInsideABrokenValueIsNotTakenForAMessage() {
    String json = "{\"n\": oops, \"lines\": [\n{\"n\":1},\n{\"n\":2}\n]}";

    assertThat(codecs.receive(json).payloads()).isEmpty();
    assertThat(codecs.kept()).containsExactly(json);
  }

  @Test
  void theRestOfABrokenArrayIsKept() {
    codecs.receive("[{\"n\":1},{\"n\":x},{\"n\":2}]").receive("[{\"n\":2},{\"n");

    assertThat(codecs.payloads()).containsExactly(ONE, TWO);
    assertThat(codecs.kept()).containsExactly("[{\"n\":x},{\"n\":2}]", "[{\"n");
  }

  @Test
  void anElementThatIsNoObjectOrOverALimitIsRejectedAlone() {
    String deep = "{\"a\":".repeat(65) + "1" + "}".repeat(65);
    String large = "{\"a\":\"" + "x".repeat(4 << 20) + "\"}";

    codecs
        .receive("[17, null, %s, %s, {\"n\":1}]".formatted(deep, large))
        .receive(" ")
        .receive("7");

    assertThat(codecs.payloads()).containsExactly(ONE);
    assertThat(codecs.reasons())
        .containsExactly(
            "Expected a JSON object, but found '17'",
            "Expected a JSON object, but found 'null'",
            "Expected JSON in UTF-8, but found an error in line 1: the value is "
                + MessageParts.TOO_DEEP,
            "Expected a JSON object, but found a value over the limit of 4 MiB",
            "Expected JSON, but found an empty body",
            "Expected a JSON object, but found '7'");
  }

  @Test
  void aFloodOfFlawsIsKeptInOnePiece() {
    codecs.receive("[" + "1,".repeat(10_002) + "2]");

    assertThat(codecs.kept()).hasSize(10_001).endsWith("[1,1,2]");
  }

  @Test
  void aLargeMessageGoesOnInPiecesOfAFewMebibytes() {
    codecs.receive(("{\"a\":\"" + "x".repeat(1 << 16) + "\"}\n").repeat(128));

    assertThat(codecs.batches).containsExactly(32, 32, 32, 32);
  }

  @Test
  void anEnvelopeGivesItsListAndAnotherObjectItself() {
    CodecFixture split = new CodecFixture(new JsonCodec(CodecFixture.setup("split: page.items")));

    split.receive(" {\"x\":{\"items\":[7]},\"page\":{\"items\":[{\"n\":1},{\"n\":2}]},\"z\":0}");
    split.receive(Message.of("{\"n\":1}").with(Message.PART, "4"));

    assertThat(split.payloads()).containsExactly(ONE, TWO, ONE);
    assertThat(split.passed).extracting(it -> it.text(Message.PART)).containsExactly("0", "1", "4");
  }

  @Test
  void outboundValuesThatJsonLacksBecomeTextOrNull() {
    codecs.send(Map.of(7L, Arrays.asList(Double.NaN, null, Instant.EPOCH, 1.5, true)));

    assertThat(codecs.payloads())
        .containsExactly("{\"7\":[null,null,\"1970-01-01T00:00:00Z\",1.5,true]}");
    assertThat(codecs.passed.get(0).text(Message.CONTENT_TYPE)).isEqualTo("application/json");
  }
}
