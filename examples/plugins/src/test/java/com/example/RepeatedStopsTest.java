package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.model.firing.Firing;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.JavaForm;
import dev.procession.engine.monitor.Library;
import dev.procession.engine.trial.Trial;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs {@code machines.mon} on a simulated clock. */
class RepeatedStopsTest implements Trial.Observer {
  private static final Instant START = Instant.parse("2026-03-02T09:00:00Z");

  private final Library library = new Library(ZoneOffset.UTC, getClass().getClassLoader());
  private final List<Effect> effects = new ArrayList<>();
  private Program program;
  private Trial trial;

  @BeforeEach
  void load() throws IOException {
    program = library.load(Source.of("machines.mon", Files.readString(Path.of("machines.mon"))));
    trial = new Trial(List.of(), library, START, this);
  }

  @Override
  public void effect(Effect effect, Instant time) {
    effects.add(effect);
  }

  @Override
  public void alert(String process, String instance, Firing firing) {}

  private void stops(String machine, int... minutes) {
    for (int minute : minutes) {
      trial.add(
          "machines",
          Event.of("line", "" + minute, "Stopped")
              .subject(machine)
              .time(START.plusSeconds(60L * minute))
              .data("{\"machine\": \"%s\", \"reason\": \"jam %d\"}".formatted(machine, minute))
              .build());
    }
  }

  /** The commands that the custom listener is told of. */
  private List<Map<String, Object>> holds() {
    trial.run(List.of(program), trial.lastTime());
    assertThat(effects).noneMatch(Effect.Failed.class::isInstance);
    return effects.stream()
        .filter(Effect.Call.class::isInstance)
        .flatMap(call -> ((Effect.Call) call).events().stream())
        .map(JavaForm::fieldsOf)
        .toList();
  }

  @Test
  void theThirdStopOfOneMachineHoldsItAndTheCountBeginsAgain() {
    stops("press", 0, 2, 4, 5, 6);
    stops("oven", 1, 3);
    assertThat(holds()).containsExactly(Map.of("machine", "press", "reason", "jam 4"));
  }

  @Test
  void aStopCountsForTenMinutes() {
    stops("press", 0, 6, 11, 16);
    assertThat(holds()).containsExactly(Map.of("machine", "press", "reason", "jam 16"));
  }

  @Test
  void itSavesWhatItRestored() throws IOException {
    byte[] state = ByteBuffer.allocate(20).putInt(2).putLong(1000).putLong(2000).array();
    RepeatedStops monitor = new RepeatedStops();
    monitor.restore(new DataInputStream(new ByteArrayInputStream(state)));
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    monitor.save(new DataOutputStream(saved));
    assertThat(saved.toByteArray()).isEqualTo(state);
  }
}
