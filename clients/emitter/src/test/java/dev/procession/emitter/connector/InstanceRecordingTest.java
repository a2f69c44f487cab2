package dev.procession.emitter.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InstanceRecordingTest {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");
  private static final ActivityRun REVIEW = new ActivityRun("7", "review", "Review", "userTask");

  private final InstanceRecording instance =
      new InstanceRecording(new ConnectorSettings("engine"), "claim", "1");

  @Test
  void theEndStaysLastWhenTheEngineClosesAStepAfterIt() {
    instance.ended(NINE, true, null);
    instance.stepEnded(REVIEW, NINE.plusMillis(1), true);

    List<Event> events = instance.events();
    assertThat(events).extracting(Event::type).containsExactly("review", "ProcessEnded");
    assertThat(events).extracting(Event::time).isSorted();
    assertThat(events).extracting(Event::instanceSeq).isSorted();
  }

  @Test
  void aClockThatIsSetBackDuringACommandDoesNotReorderIt() {
    instance.stepStarted(REVIEW, NINE);
    instance.stepEnded(REVIEW, NINE.minusSeconds(1), false);

    assertThat(instance.events()).extracting(Event::time).containsExactly(NINE, NINE);
  }

  @Test
  void aVariableSetAfterTheLastEventTravelsInItAsItWasThen() {
    List<String> tags = new ArrayList<>(List.of("a"));
    instance.stepStarted(REVIEW, NINE);
    instance.variable("tags", () -> tags, NINE);
    tags.add("b");

    assertThat(instance.events())
        .singleElement()
        .extracting(Event::data)
        .asString()
        .contains("[\"a\"]");
  }
}
