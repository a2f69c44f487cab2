package dev.procession.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionEventTest {
  @Test
  void oneThatNamesAnInstanceIsAnOrdinaryEvent() {
    assertThat(DefinitionEvent.is(event("{}"))).isTrue();
    assertThat(DefinitionEvent.is(event("{}").copy().subject("A-1").build())).isFalse();
  }

  @Test
  void textLosesTheEncodingThatItDeclares() throws IOException {
    Event event =
        event("{\"version\": 1, \"xml\": \"<?xml version='1.0' encoding='UTF-16'?>\\n<é/>\"}");

    assertThat(DefinitionEvent.read(event).file(100).asCharSource(UTF_8).read()).isEqualTo("<é/>");
  }

  @Test
  void aCompressedFileIsUnpackedOnlyUpToTheLimit() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(new byte[10_000]);
    }
    String base64 = Base64.getEncoder().encodeToString(packed.toByteArray());
    Event event = event("{\"version\": 1, \"base64\": \"" + base64 + "\"}");

    assertThat(DefinitionEvent.read(event).file(100).read()).isEqualTo(new byte[100]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"xml": "<a/>"}               | version as a whole number
          {"version": 1}                | file in 'data.xml' or 'data.base64'
          {"version": 1, "base64": "?"} | Expected Base64
          """)
  void aBadOneIsRefusedWithItsReason(String data, String reason) {
    assertThatThrownBy(() -> DefinitionEvent.read(event(data)))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining(reason);
  }

  private static Event event(String data) {
    return Event.of("engine", "1", "ProcessDeployed")
        .extension("definition", "d")
        .data(data)
        .build();
  }
}
