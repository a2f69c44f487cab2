package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.chain.Message;
import org.junit.jupiter.api.Test;

class StringCodecTest {
  private static CodecFixture codecs(String settings) {
    return new CodecFixture(new StringCodec(CodecFixture.setup(settings)));
  }

  @Test
  void theCharsetIsTheSettingThenTheContentTypesThenUtf8() {
    Message latin = Message.of("Köln".getBytes(ISO_8859_1));
    Message stated = latin.with(Message.CONTENT_TYPE, "text/plain; Charset=\"iso-8859-1\"");
    Message wrong = latin.with(Message.CONTENT_TYPE, "text/plain;charset=utf-8");

    assertThat(codecs("{}").receive(stated).receive("\uFEFFKöln".getBytes(UTF_8)).payloads())
        .containsExactly("Köln", "Köln");
    assertThat(codecs("charset: latin1").receive(wrong).payloads()).containsExactly("Köln");
  }

  @Test
  void whatDoesNotFitTheCharsetIsRejected() {
    assertThat(codecs("{}").receive("Köln".getBytes(ISO_8859_1)).reasons())
        .containsExactly("Expected text in UTF-8, but found other bytes at offset 1");
    assertThat(codecs("charset: latin1").send("5 €").reasons())
        .containsExactly("Expected text that ISO-8859-1 can hold, but found the character U+20AC");
  }

  @Test
  void outboundBytesStateTheirCharset() {
    Message csv = Message.of("ö").with(Message.CONTENT_TYPE, "text/csv; charset=utf-8");

    Message sent = codecs("charset: latin1").send(csv).passed.get(0);

    assertThat(sent.payloadAs(byte[].class)).containsExactly(0xF6);
    assertThat(sent.text(Message.CONTENT_TYPE)).isEqualTo("text/csv; charset=ISO-8859-1");
  }
}
