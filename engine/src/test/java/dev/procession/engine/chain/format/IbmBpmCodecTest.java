package dev.procession.engine.chain.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.procession.api.Event;
import dev.procession.engine.chain.codec.CodecFixture;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class IbmBpmCodecTest {
  private static final String PROCESS =
      "<m:model m:type='b:process'><m:name>Claim</m:name><m:instance m:id='9'/></m:model>";

  private final CodecFixture codecs = new CodecFixture(new IbmBpmCodec(CodecFixture.setup("{}")));

  private static String event(String kind, String models) {
    return """
        <m:monitorEvent><m:eventPointData><m:kind>x:%s</m:kind>
        <m:time>2026-03-02T09:15:00Z</m:time>%s</m:eventPointData></m:monitorEvent>"""
        .formatted(kind, models);
  }

  @Test
  void anInstanceIsFoundOnTheModelOfItsProcess() throws IOException {
    codecs.receive(Samples.read("ibm-bpm.xml").getBytes(UTF_8));

    assertThat(Samples.outline(codecs))
        .containsExactly(
            "ProcessStarted",
            "Review claim schedule #3",
            "Review claim start #3 by clerk-1",
            "Review claim complete #3",
            "Paid complete #4",
            "ProcessEnded ends");
    assertThat(codecs.events())
        .extracting(Event::process, Event::subject)
        .containsOnly(tuple("Claim", "412"));
    assertThat(codecs.events().get(3))
        .extracting(Event::id, Event::type, Event::instanceSeq, Event::time)
        .containsExactly("ev-4", "review", 4L, Instant.parse("2026-03-02T09:45:00Z"));
    assertThat(codecs.events().get(3).data())
        .startsWith("{\"amount\":19.90,\"approved\":true,\"kpi\":{\"Cost\":4}");
    assertThat(codecs.reasons()).isEmpty();
  }

  @Test
  void anEventWithNoIdGetsTheSameOneEachTime() {
    String failed = event("PROCESS_FAILED", PROCESS);

    codecs.receive(failed).receive("<all>" + failed + event("PROCESS_STARTED", PROCESS) + "</all>");

    List<Event> events = codecs.events();
    assertThat(events.get(0).id()).isEqualTo(events.get(1).id()).isNotEqualTo(events.get(2).id());
    assertThat(events.get(0).ends()).isTrue();
  }

  @Test
  void aFlawedEventIsKeptAloneAndCanBeSentAgain() {
    codecs.receive(
        "<all>" + event("PROCESS_STARTED", "") + event("PROCESS_STARTED", PROCESS) + "</all>");
    codecs.receive(codecs.rejected.get(0).message());

    assertThat(Samples.outline(codecs)).containsExactly("ProcessStarted");
    assertThat(codecs.reasons())
        .hasSize(2)
        .containsOnly("Expected a <mon:model> of the type bpmn:process, but found none");
  }

  @Test
  void eventsOfServiceFlowsAndHousekeepingAreDropped() {
    String service = "<m:model m:type='wle:serviceFlow'><m:instance m:id='1'/></m:model>";

    codecs.receive(event("ACTIVITY_COMPLETED", service)).receive(event("PROCESS_DELETED", PROCESS));

    assertThat(codecs.passed).isEmpty();
    assertThat(codecs.rejected).isEmpty();
  }
}
