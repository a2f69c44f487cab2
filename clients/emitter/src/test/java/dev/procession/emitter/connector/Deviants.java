package dev.procession.emitter.connector;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.procession.api.Event;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.conformance.ActivityNames;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.DiagramPath;
import dev.procession.engine.conformance.DiagramWalk;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.event.DefinitionEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Holds the events of a connector against the definitions that it has sent. */
public final class Deviants {
  private Deviants() {}

  /** The steps of each instance that did not conform after one of its events, up to that event. */
  public static List<String> among(List<Event> emitted, List<Event> definitions)
      throws BpmnException, IOException {
    List<Diagram> diagrams = new ArrayList<>();
    for (Event event : definitions) {
      DefinitionEvent sent = DefinitionEvent.read(event);
      BpmnFile file = BpmnFile.read("sent", sent.file(BpmnFile.MOST_BYTES).read());
      diagrams.add(
          new Diagram(file, file.find(sent.bpmnProcess()).orElseThrow(), sent.definition(), ""));
    }
    Conformance conformance = new Conformance(new Diagrams(null, diagrams), ActivityNames.NONE);
    return emitted.stream()
        .filter(event -> event.subject() != null)
        .collect(groupingBy(Event::subject))
        .values()
        .stream()
        .flatMap(events -> deviation(conformance, events).stream())
        .distinct()
        .sorted(comparing(String::length))
        .toList();
  }

  private static Optional<String> deviation(Conformance conformance, List<Event> events) {
    DiagramWalk walk = new DiagramWalk(conformance);
    StringBuilder steps = new StringBuilder(events.get(0).process() + ":");
    for (Event event : events) {
      if ("complete".equals(event.lifecycle()) || event.ends()) {
        steps.append(event.data().contains("\"cancelled\":true") ? " ~" : " ").append(event.type());
      }
      walk.add(event, event.time(), true);
      DiagramPath path = walk.path(event.ends());
      if (!Boolean.TRUE.equals(path.conforms()) || !Objects.equals(path.count(), 0)) {
        return Optional.of(steps + " gives " + path.conforms() + " and " + path.count());
      }
    }
    return Optional.empty();
  }
}
