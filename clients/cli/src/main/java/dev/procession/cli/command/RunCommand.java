package dev.procession.cli.command;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Closer;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.monitor.Library;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code procession run}. */
@Command(
    name = "run",
    description = {
      "Runs monitors and models on a file of events, with a simulated clock and no server.",
      "A line that is no valid event is named and left out, and the exit status is then 1."
    })
public final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Monitors (.mon), models (.yaml) and diagrams (.bpmn).")
  private List<String> files = List.of();

  @Option(
      names = "--events",
      paramLabel = "FILE",
      description = {
        "An event file (.evt) or CloudEvents (.jsonl), one a line; - is standard input.",
        "For models also a log in OCEL. It may be repeated for those and CloudEvents."
      })
  private List<String> events = new ArrayList<>();

  @Option(
      names = "--channel",
      paramLabel = "NAME",
      description = "Print the events that are sent or emitted to this channel.")
  private Set<String> channels = new HashSet<>();

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description =
          "Let the clock run to this time, or for a duration such as 3d after the last event.")
  private String until = "0";

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of monitors' at(...). Default: UTC.")
  private ZoneId zone = ZoneOffset.UTC;

  @Mixin private DiagramOptions diagrams = new DiagramOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    // Wrong usage is refused before anything runs.
    end(Instant.EPOCH);
    List<RunInput> inputs = new ArrayList<>();
    try (URLClassLoader classes = plugins.open();
        Closer opened = Closer.create()) {
      ProgramFiles programs = new ProgramFiles(files, new Library(zone, classes));
      List<String> errors =
          programs.findings().stream()
              .map(ProgramFiles.Finding::error)
              .filter(Objects::nonNull)
              .toList();
      if (!errors.isEmpty()) {
        errors.forEach(error -> output.note("%s", error));
        return ExitCode.SOFTWARE;
      }
      programs.applyDiagrams(diagrams);
      for (String name : events.isEmpty() ? List.of("") : events) {
        InputStream in =
            events.isEmpty() ? InputStream.nullInputStream() : new InputFile(name).open();
        inputs.add(
            new RunInput(
                name, opened.register(new BufferedInputStream(in)), new BadLines(name, output)));
      }
      play(inputs, programs);
    }
    long bad = inputs.stream().mapToLong(input -> input.badLines().count()).sum();
    if (bad > 0) {
      output.note("Left out %s.", Words.count(bad, "line"));
    }
    return bad == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private void play(List<RunInput> inputs, ProgramFiles programs) throws IOException {
    RunReport report = new RunReport(output, command.commandLine().getOut(), channels);
    boolean withModels = !programs.models.isEmpty();
    boolean cloudEvents = true;
    for (RunInput input : inputs) {
      cloudEvents &= input.holdsCloudEvents(withModels);
    }
    if (cloudEvents) {
      new CloudEventsRun(programs, report, output).play(inputs, this::end);
    } else if (inputs.size() > 1) {
      throw new ParameterException(
          command.commandLine(),
          "--events: Expected one event file, or several files of CloudEvents");
    } else {
      if (withModels) {
        output.note("An event file goes to monitors only. A model needs CloudEvents.");
      }
      new EventFileRun(programs, report).play(inputs.get(0), this::end);
    }
    report.finish();
  }

  private Instant end(Instant last) {
    BigDecimal seconds = Spelling.seconds(until.strip());
    try {
      Instant end =
          seconds == null
              ? (Instant) Spelling.read(until, ValueType.TIME, zone)
              : last.plusSeconds(Math.min(seconds.longValue(), 1L << 40))
                  .plusNanos(seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
      return Spelling.inRange(requireNonNullElse(end, last));
    } catch (Mismatch e) {
      throw new ParameterException(
          command.commandLine(),
          "--until: Expected a time such as 2026-03-02T09:15:00Z or a duration such as 3d, but found "
              + until,
          e);
    }
  }
}
