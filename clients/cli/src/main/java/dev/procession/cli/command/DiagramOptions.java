package dev.procession.cli.command;

import dev.procession.cli.terminal.Failure;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.ProcessChoice;
import dev.procession.engine.conformance.Diagram;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Says which process each BPMN file of a command belongs to. */
final class DiagramOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(
      names = "--process",
      paramLabel = "NAME",
      description =
          "The process of a diagram. Default: the model's, or else the ID of the file's only process.")
  private @Nullable String process;

  @Option(
      names = "--bpmn-process",
      paramLabel = "ID",
      description = "Which of the file's processes is the diagram, by its ID or name.")
  private @Nullable String choice;

  /** A file as the diagram of a process. */
  record Assigned(String process, DiagramFile file, Diagram diagram) {}

  /** {@code models} are the processes of the models in the same command. */
  List<Assigned> assign(List<DiagramFile> files, List<String> models) {
    if ((process != null || choice != null) && files.size() != 1) {
      throw new ParameterException(
          command.commandLine(),
          "--process and --bpmn-process: Expected one diagram (.bpmn), but found " + files.size());
    }
    Map<String, Assigned> byProcess = new LinkedHashMap<>();
    for (DiagramFile file : files) {
      String name = process == null ? processOf(file, files.size() == 1, models) : process;
      Assigned earlier = byProcess.put(name, new Assigned(name, file, file.diagram(name, choice)));
      if (earlier != null) {
        throw new Failure(
            "Expected one diagram for %s, but found %s and %s.",
            name, earlier.file().name(), file.name());
      }
    }
    return List.copyOf(byProcess.values());
  }

  private String processOf(DiagramFile file, boolean alone, List<String> models) {
    List<String> named =
        models.stream().filter(each -> file.bpmn().find(each).isPresent()).toList();
    if (named.size() == 1) {
      return named.get(0);
    }
    if (alone && models.size() == 1) {
      return models.get(0);
    }
    List<BpmnProcess> own = file.bpmn().processes();
    if (models.isEmpty() && (own.size() == 1 || choice != null)) {
      return file.diagram("", choice).process().id();
    }
    throw new ParameterException(
        command.commandLine(),
        "%s: Say with --process which process this is the diagram of. The file has %s."
            .formatted(file.name(), ProcessChoice.words(own)));
  }
}
