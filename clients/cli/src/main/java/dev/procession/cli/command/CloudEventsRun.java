package dev.procession.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.procession.api.Event;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.model.Model;
import dev.procession.engine.trial.Trial;
import dev.procession.engine.trial.TrialProcess;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Plays files of CloudEvents to models and monitors. */
final class CloudEventsRun {
  private static final int MOST_SOURCES_NAMED = 20;

  private final ProgramFiles programs;
  private final RunReport report;
  private final ResultPrinter output;
  private final Set<String> unclaimed = new TreeSet<>();
  private boolean metDefinition;

  CloudEventsRun(ProgramFiles programs, RunReport report, ResultPrinter output) {
    this.programs = programs;
    this.report = report;
    this.output = output;
  }

  /** {@code end} maps the time of the last event to the time at which the run ends. */
  void play(List<RunInput> inputs, UnaryOperator<Instant> end) throws IOException {
    Trial trial = new Trial(programs.models, programs.library, Instant.now(), report);
    for (RunInput input : inputs) {
      input.eachEvent(
          event -> {
            if (DefinitionEvent.is(event)) {
              metDefinition = true;
            } else {
              trial.add(processOf(event), event);
            }
          });
    }
    if (metDefinition) {
      output.note("An engine's definitions are passed over. Name a BPMN file to check against it.");
    }
    unclaimed.stream()
        .limit(MOST_SOURCES_NAMED)
        .forEach(
            source ->
                output.note(
                    "A server needs '%s' in the model's sources, or 'process' in the events from there.",
                    source));
    Instant until = end.apply(trial.lastTime());
    trial.run(programs.monitors, until);
    for (TrialProcess process : trial.processes()) {
      if (programs.models.contains(process.model())) {
        report.results(process, until);
      } else if (!programs.models.isEmpty() && !isLinked(process.model().process())) {
        output.note(
            "The process %s has events, but no model was given for it.", process.model().process());
      }
    }
  }

  /** As in the server, except that a lone model also takes what nothing claims or links to. */
  private String processOf(Event event) {
    if (event.process() != null || event.channel() != null) {
      return requireNonNullElse(event.process(), "");
    }
    List<Model> models = programs.models;
    for (Model model : models) {
      if (model.sources().contains(event.source())) {
        return model.process();
      }
    }
    if (models.size() != 1
        || models.get(0).process().equals(event.source())
        || isLinked(event.source())) {
      return event.source();
    }
    unclaimed.add(event.source());
    return models.get(0).process();
  }

  private boolean isLinked(String process) {
    return programs.models.stream().anyMatch(model -> model.links().processes().contains(process));
  }
}
