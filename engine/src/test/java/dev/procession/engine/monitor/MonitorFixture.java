package dev.procession.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Monitors on a simulated clock that starts at 0, with all that they put out as lines. */
final class MonitorFixture {

  final List<String> lines = new ArrayList<>();
  final Library library;
  final Simulation simulation;
  private EventFile events;

  /** With {@code reloads}, each context is saved and loaded again after every input. */
  MonitorFixture(boolean reloads, ClassLoader plugins) {
    this(reloads, plugins, Context.MOST_FOR_A_MONITOR);
  }

  MonitorFixture(boolean reloads, ClassLoader plugins, int maxContexts) {
    library = new Library(ZoneId.of("UTC"), plugins);
    simulation =
        new Simulation(
            library,
            0,
            (effect, time) ->
                note(
                    reloads && effect instanceof Effect.Call call
                        ? Effect.Call.fromBytes(call.toBytes())
                        : effect),
            reloads ? this::reloaded : context -> context,
            maxContexts);
    events = new EventFile("e.evt", library.latest());
  }

  MonitorFixture(boolean reloads) {
    this(reloads, MonitorFixture.class.getClassLoader());
  }

  /**
   * What a program puts out on the events, which must not depend on whether it is saved and loaded.
   */
  static List<String> play(String program, String events) {
    List<String> plain = new MonitorFixture(false).inject(program).send(events).lines;
    assertThat(new MonitorFixture(true).inject(program).send(events).lines)
        .as("when saved and loaded")
        .isEqualTo(plain);
    return plain;
  }

  private Context reloaded(Context context) {
    byte[] snapshot = context.snapshot();
    Context loaded = Context.restore(library, snapshot);
    assertThat(Arrays.equals(loaded.snapshot(), snapshot)).as("the same snapshot again").isTrue();
    return loaded;
  }

  MonitorFixture inject(String source) {
    Program program = library.compile(Source.of("m.mon", source));
    library.add(program);
    program.remarks().forEach(remark -> lines.add(remark.toString()));
    events = new EventFile("e.evt", program);
    simulation.inject(program);
    return this;
  }

  /** Takes the lines of an event file. */
  MonitorFixture send(String text) {
    int number = 0;
    for (String line : text.lines().toList()) {
      EventFile.Entry entry = events.read(++number, line);
      if (entry instanceof EventFile.Send send) {
        simulation.send(send.channel(), Input.fromBytes(Input.Arrival.of(send.event()).toBytes()));
      } else if (entry instanceof EventFile.Time time) {
        simulation.advanceTo(time.micros());
      }
    }
    return this;
  }

  private void note(Effect effect) {
    if (effect instanceof Effect.Line it) {
      lines.add(it.level() == null ? it.text() : it.level() + " " + it.text());
    } else if (effect instanceof Effect.Failed it) {
      lines.add(it.place() + ": " + it.problem());
    } else if (effect instanceof Effect.Publish it && it.channel().equals("out")) {
      lines.add("sent " + it.event());
    } else if (effect instanceof Effect.Emit it) {
      lines.add("emitted to '" + it.channel() + "' " + it.event());
    } else if (effect instanceof Effect.Call it) {
      lines.add(it.listener() + " " + it.events().stream().map(JavaForm::fieldsOf).toList());
    }
  }
}
