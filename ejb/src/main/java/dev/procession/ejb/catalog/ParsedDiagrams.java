package dev.procession.ejb.catalog;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.MapMaker;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.Diagrams;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;

/**
 * Reads stored diagrams. Each has one object for as long as a generation holds it, since that keeps
 * what it has compiled. Any thread may call it.
 */
final class ParsedDiagrams {
  private final ConcurrentMap<Integer, Diagram> byId = new MapMaker().weakValues().makeMap();

  Diagrams of(DiagramRows rows, int generation) {
    List<Diagram> all = new ArrayList<>();
    for (StoredDiagram stored : rows.of(generation)) {
      Optional.ofNullable(byId.get(stored.id()))
          .or(() -> rows.content(stored.id()).flatMap(bytes -> parse(stored, bytes)))
          .ifPresent(all::add);
    }
    return all.size() == 1 && all.get(0).definition().isEmpty()
        ? new Diagrams(all.get(0), List.of())
        : new Diagrams(null, List.copyOf(all));
  }

  /** A file that can no longer be read must not stop its process, or its own replacement. */
  private Optional<Diagram> parse(StoredDiagram stored, byte[] bytes) {
    try {
      BpmnFile file = BpmnFile.read(stored.title(), bytes);
      return file.find(stored.bpmnProcess().id())
          .map(process -> new Diagram(file, process, stored.definition(), stored.title()))
          .map(parsed -> requireNonNullElse(byId.putIfAbsent(stored.id(), parsed), parsed));
    } catch (BpmnException e) {
      System.getLogger(ParsedDiagrams.class.getName())
          .log(System.Logger.Level.ERROR, "A stored diagram is left out. " + e.getMessage());
      return Optional.empty();
    }
  }
}
