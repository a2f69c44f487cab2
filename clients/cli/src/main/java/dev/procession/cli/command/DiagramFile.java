package dev.procession.cli.command;

import com.google.common.io.ByteSource;
import dev.procession.cli.terminal.Failure;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.ProcessChoice;
import dev.procession.engine.conformance.ActivityNames;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.Diagrams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A BPMN file that was read and found valid. */
record DiagramFile(String name, ByteSource content, BpmnFile bpmn) {
  static DiagramFile read(String name) throws IOException {
    byte[] bytes = new InputFile(name).diagramBytes();
    try {
      return new DiagramFile(name, ByteSource.wrap(bytes), BpmnFile.read(name, bytes));
    } catch (BpmnException e) {
      throw new Failure(e, "%s", e.getMessage());
    }
  }

  byte[] bytes() throws IOException {
    return content.read();
  }

  /**
   * One of its processes as the diagram of a monitored process: the chosen one, or the likeliest.
   */
  Diagram diagram(String process, @Nullable String choice) {
    try {
      return new Diagram(
          bpmn,
          ProcessChoice.in(bpmn, name, process, choice),
          "",
          String.valueOf(Path.of(name).getFileName()));
    } catch (BpmnException e) {
      throw new Failure(e, "%s", e.getMessage());
    }
  }

  /** What {@code check} says of it. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    for (BpmnProcess each : bpmn.processes()) {
      remarks.add(
          "%s: The process %s has %s."
              .formatted(
                  name,
                  ProcessChoice.words(each.id(), each.name()),
                  Words.count(each.graph().allNodes().count(), "element")));
      Diagram diagram = new Diagram(bpmn, each, "", name);
      new Conformance(new Diagrams(diagram, List.of()), ActivityNames.NONE)
          .check(diagram)
          .flaws()
          .forEach(flaw -> remarks.add(name + ": warning: " + flaw));
    }
    return remarks;
  }
}
