package dev.procession.cli.command;

import static java.util.Objects.requireNonNull;

import dev.procession.cli.terminal.Failure;
import dev.procession.engine.chain.ChainException;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Remark;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.model.LinkRemarks;
import dev.procession.engine.model.Model;
import dev.procession.engine.monitor.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The models, diagrams and files of monitors that a user named, each checked with the types of the
 * others.
 */
final class ProgramFiles {
  final Library library;
  final List<Model> models = new ArrayList<>();

  /** In the order given, except that a file comes after those whose event types it needs. */
  final List<Program> monitors = new ArrayList<>();

  private final Map<String, ModelFile> modelFiles = new LinkedHashMap<>();
  private final List<DiagramFile> diagrams = new ArrayList<>();
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  /**
   * What was found in one file.
   *
   * @param remarks notes and warnings
   */
  record Finding(String file, @Nullable String error, List<String> remarks) {}

  ProgramFiles(List<String> files, Library library) {
    this.library = library;
    Map<String, Source> waiting = new LinkedHashMap<>();
    for (String file : new LinkedHashSet<>(files)) {
      try {
        if (new InputFile(file).holdsMonitors()) {
          waiting.put(file, Source.of(file, new InputFile(file).source()));
          findings.put(file, new Finding(file, null, List.of()));
        } else if (new InputFile(file).holdsDiagram()) {
          DiagramFile diagram = DiagramFile.read(file);
          diagrams.add(diagram);
          findings.put(file, new Finding(file, null, diagram.remarks()));
        } else if (file.matches("(.*[/\\\\])?connectivity\\.ya?ml")
            && Files.exists(Path.of(file))) {
          Connectivity.in(
              requireNonNull(Path.of(file).toAbsolutePath().getParent()), System.getenv());
          findings.put(file, new Finding(file, null, List.of()));
        } else {
          add(file, ModelFile.read(file));
        }
      } catch (IOException | ChainException | Failure e) {
        findings.put(file, new Finding(file, Failure.describe(e), List.of()));
      }
    }
    modelFiles.forEach(
        (file, read) -> {
          Model model = read.model();
          Stream<Remark> remarks =
              Stream.concat(model.remarks().stream(), LinkRemarks.of(model, models).stream());
          findings.put(
              file, new Finding(file, null, remarks.map(remark -> file + ":" + remark).toList()));
        });
    // A file may need the event types of a later one, so try again until no further file compiles.
    for (int before = -1; before != waiting.size(); ) {
      before = waiting.size();
      waiting.entrySet().removeIf(each -> add(each.getKey(), each.getValue()));
    }
  }

  /** Gives each diagram to the model of its process, or makes a model of it alone. */
  void applyDiagrams(DiagramOptions options) {
    List<String> processes = models.stream().map(Model::process).toList();
    List<ModelFile> files = List.copyOf(modelFiles.values());
    for (DiagramOptions.Assigned each : options.assign(diagrams, processes)) {
      Diagrams own = new Diagrams(each.diagram(), List.of());
      int index = processes.indexOf(each.process());
      if (index < 0) {
        models.add(Model.none(each.process(), own));
      } else {
        models.set(index, files.get(index).with(own));
      }
    }
  }

  private void add(String file, ModelFile read) {
    Model model = read.model();
    models.add(model);
    modelFiles.put(file, read);
    findings.put(file, new Finding(file, null, List.of()));
    library.load(Source.of(file, model.eventDeclarations()));
  }

  private boolean add(String file, Source source) {
    try {
      Program program = library.compileNew(source);
      library.add(program);
      monitors.add(program);
      findings.put(
          file, new Finding(file, null, program.remarks().stream().map(Remark::toString).toList()));
      return true;
    } catch (SourceException e) {
      findings.put(file, new Finding(file, e.getMessage(), List.of()));
      return false;
    }
  }

  /** In the order given. */
  List<Finding> findings() {
    return List.copyOf(findings.values());
  }
}
