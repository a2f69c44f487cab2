package dev.procession.cli.command;

import dev.procession.engine.monitor.Arrivals;
import dev.procession.engine.monitor.EventFile;
import dev.procession.engine.monitor.Micros;
import dev.procession.engine.monitor.Simulation;
import java.io.IOException;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plays an event file to monitors. Its first entry decides when they start. */
final class EventFileRun {
  private static final long A_YEAR = Micros.of(Instant.parse("1971-01-01T00:00:00Z"));

  private final ProgramFiles programs;
  private final RunReport report;
  private @Nullable Simulation simulation;
  private long start;

  EventFileRun(ProgramFiles programs, RunReport report) {
    this.programs = programs;
    this.report = report;
  }

  /** {@code end} maps the time at the file's end to the time at which the run ends. */
  void play(RunInput input, UnaryOperator<Instant> end) throws IOException {
    EventFile file = new EventFile(input.name(), programs.library.latest());
    input.eachLine((number, line) -> take(file.read(number, line)));
    Simulation played = started(0);
    played.advanceTo(Micros.of(end.apply(Micros.toInstant(played.now()))));
  }

  private void take(EventFile.@Nullable Entry entry) {
    if (entry instanceof EventFile.Time time) {
      // A file that begins with a date does not mean that monitors have waited since 1970.
      started(time.isSet() || time.micros() > A_YEAR ? time.micros() : 0).advanceTo(time.micros());
    } else if (entry instanceof EventFile.Batch batch) {
      started(0).advanceTo(start + batch.micros());
    } else if (entry instanceof EventFile.Send send) {
      started(0).send(send.channel(), new Arrivals(programs.library).ofTyped(send.event()));
    }
  }

  private Simulation started(long time) {
    if (simulation == null) {
      start = time;
      simulation =
          new Simulation(
              programs.library,
              time,
              (effect, now) -> report.effect(effect, Micros.toInstant(now)));
      programs.monitors.forEach(simulation::inject);
    }
    return simulation;
  }
}
