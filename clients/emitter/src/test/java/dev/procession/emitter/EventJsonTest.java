package dev.procession.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.procession.api.Event;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EventJsonTest {
  @Test
  void extensionsKeepTheirTypesAndDataItsDigits() {
    Event event = sold().extension("tries", 2).ends(true).data("{\"price\": 19.90}").build();

    assertThat(new String(EventJson.write(event), UTF_8))
        .isEqualTo(
            """
            {"tries":2,"specversion":"1.0","id":"e-1","source":"shop","type":"Sold",\
            "subject":"A-1","ends":true,"data":{"price": 19.90}}""");
  }

  static List<Arguments> badEvents() {
    return List.of(
        arguments("Expected an instance ID", sold().subject(null)),
        arguments("Expected the attribute 'id'", Event.of("shop", "", "Sold").subject("A-1")),
        arguments("'subject' is over the limit of 512 bytes", sold().subject("é".repeat(257))),
        arguments("Expected 'activity' to be printable", sold().activity("a\nb")),
        arguments("but found none", sold().data(" ")),
        arguments("but found more", sold().data("{} {}")),
        arguments("to be JSON", sold().data("{\"a\": NaN}")),
        arguments("to be JSON", sold().data("\"open")),
        arguments("nesting", sold().data("[".repeat(64) + "]".repeat(64))),
        arguments("1 MiB", sold().data('"' + "x".repeat(1 << 20) + '"')));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("badEvents")
  void whatTheServerWouldRejectIsRefusedWithItsReason(String reason, Event.Builder event) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EventJson.write(event.build()))
        .withMessageContaining(reason);
  }

  private static Event.Builder sold() {
    return Event.of("shop", "e-1", "Sold").subject("A-1");
  }
}
