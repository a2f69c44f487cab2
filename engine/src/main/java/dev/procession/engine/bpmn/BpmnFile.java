package dev.procession.engine.bpmn;

import static java.util.stream.Collectors.toSet;

import dev.procession.engine.xml.XmlReaders;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamException;

/** A BPMN 2.0 file. Immutable. */
public record BpmnFile(
    List<BpmnProcess> processes,
    List<Artifact> artifacts,
    List<Association> associations,
    List<Plane> planes) {
  public static final int MOST_BYTES = 8 << 20;
  private static final int MOST_NODES = 2000;
  private static final int MOST_LINES = 10_000;
  private static final int MOST_OTHERS = 50_000;

  /** Reads a file in the encoding that it declares. Its name appears only in error messages. */
  public static BpmnFile read(String fileName, byte[] bytes) throws BpmnException {
    if (bytes.length > MOST_BYTES) {
      throw new BpmnException(fileName, "The file is over the limit of 8 MiB");
    } else if (bytes.length == 0) {
      throw new BpmnException(fileName, "The file is empty");
    }
    Tag root;
    try {
      root = Tag.read(bytes);
    } catch (XMLStreamException e) {
      Location at = e.getLocation();
      throw new BpmnException(
          at == null ? fileName : fileName + ":" + at.getLineNumber() + ":" + at.getColumnNumber(),
          "Expected BPMN 2.0 in XML: " + XmlReaders.reason(e));
    }
    if (!root.name().equals("definitions")) {
      throw new BpmnException(
          fileName,
          "Expected BPMN 2.0, which begins with <definitions>, but found <" + root.name() + ">");
    }
    List<BpmnProcess> processes = new ProcessReader(root).read();
    long nodes = processes.stream().flatMap(process -> process.graph().allNodes()).count();
    if (nodes == 0 && root.has("decision")) {
      throw new BpmnException(fileName, "Expected a BPMN process, but found DMN decisions");
    } else if (nodes == 0) {
      throw new BpmnException(fileName, "Expected a process with activities, but found none");
    } else if (nodes > MOST_NODES) {
      throw new BpmnException(
          fileName, "The file is over the limit of 2,000 activities, events and gateways");
    }
    ArtifactReader rest = new ArtifactReader(root);
    BpmnFile file =
        new BpmnFile(
            processes.stream().filter(each -> !each.graph().nodes().isEmpty()).toList(),
            rest.artifacts(),
            rest.associations(),
            PlaneReader.read(root));
    file.check(fileName);
    return file;
  }

  private void check(String fileName) throws BpmnException {
    if (processes.stream().flatMap(each -> each.graph().allFlows()).count() > MOST_LINES) {
      throw new BpmnException(fileName, "The file is over the limit of 10,000 sequence flows");
    } else if (artifacts.size() + associations.size() > MOST_OTHERS) {
      throw new BpmnException(
          fileName, "The file is over the limit of 50,000 lanes, data elements and associations");
    }
    for (BpmnProcess process : processes) {
      Set<String> ids = new HashSet<>();
      for (FlowNode node : process.graph().allNodes().toList()) {
        if (!ids.add(node.id())) {
          throw new BpmnException(
              fileName,
              "Expected each ID once in a process, but found \"" + node.id() + "\" twice");
        }
      }
    }
  }

  /** The process of an ID or, in any letter case, of a name. */
  public Optional<BpmnProcess> find(String idOrName) {
    return Stream.concat(
            processes.stream().filter(each -> each.id().equals(idOrName)),
            processes.stream().filter(each -> each.name().equalsIgnoreCase(idOrName.strip())))
        .findFirst();
  }

  /**
   * The process that is meant where nobody has chosen: the one of that name, or else the largest.
   * One that is executable, or that no other calls, goes first.
   */
  public BpmnProcess likeliest(String name) {
    Set<String> called =
        processes.stream()
            .flatMap(each -> each.graph().allNodes())
            .map(FlowNode::calls)
            .collect(toSet());
    return find(name)
        .orElseGet(
            () ->
                Collections.max(
                    processes,
                    Comparator.comparing(BpmnProcess::executable)
                        .thenComparing(each -> !called.contains(each.id()))
                        .thenComparing(each -> each.graph().allNodes().count())));
  }
}
