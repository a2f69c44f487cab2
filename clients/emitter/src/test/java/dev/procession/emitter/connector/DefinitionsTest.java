package dev.procession.emitter.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
  private static final ConnectorSettings SETTINGS = new ConnectorSettings("engine");

  private final AtomicLong nanos = new AtomicLong();
  private final Definitions definitions = new Definitions(SETTINGS, nanos::get);
  private final List<Event> emitted = new ArrayList<>();

  @Test
  void aDefinitionIsSentOnceAnHourAndOnlyByACommit() {
    record(definition(1));
    record(definition(1)).emitTo(emitted::add);
    record(definition(1)).emitTo(emitted::add);
    assertThat(emitted).hasSize(1);

    nanos.set(Definitions.RESEND_AFTER.toNanos());
    record(definition(1)).emitTo(emitted::add);
    assertThat(emitted).hasSize(2);
  }

  @Test
  void oneThatCannotBeReadIsNotTriedAgainAtEachEvent() {
    record(
        new DeployedDefinition(
            "d1",
            "claim",
            1,
            () -> {
              throw new IOException("gone");
            }));

    assertThat(definitions.isDue("d1")).isFalse();
  }

  @Test
  void aStartSendsTheFiftyNewestOfAKey() {
    definitions.sendAll(
        IntStream.rangeClosed(1, 60).mapToObj(DefinitionsTest::definition).toList(), emitted::add);

    assertThat(emitted)
        .extracting(Event::id)
        .hasSize(50)
        .startsWith("d60:deployed")
        .endsWith("d11:deployed");
  }

  private Recording record(DeployedDefinition definition) {
    Recording recording = new Recording(SETTINGS, definitions);
    recording.definition(definition.id(), () -> definition);
    return recording;
  }

  private static DeployedDefinition definition(int version) {
    return new DeployedDefinition("d" + version, "claim", version, () -> new byte[] {1});
  }
}
