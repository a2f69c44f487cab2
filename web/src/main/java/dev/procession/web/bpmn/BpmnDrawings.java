package dev.procession.web.bpmn;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.Plane;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The sheets of a process. They are computed once, and any thread may ask for them. */
@ApplicationScoped
public class BpmnDrawings {
  private final Cache<BpmnProcess, List<Sheet>> cache =
      CacheBuilder.newBuilder().weakKeys().build();

  /** A process, or the content of a node. */
  private record Level(String id, String title, FlowGraph graph, boolean isProcess) {}

  /**
   * First the sheet of the process itself, then those of its collapsed sub-processes and of the
   * file's processes that it calls. Each of their nodes is on at least one.
   */
  public List<Sheet> of(BpmnFile file, BpmnProcess process) {
    return cache.asMap().computeIfAbsent(process, key -> draw(file, key));
  }

  private static List<Sheet> draw(BpmnFile file, BpmnProcess process) {
    List<Sheet> sheets = new ArrayList<>();
    List<Plane> unused = new ArrayList<>(file.planes());
    AutoLayout layout = new AutoLayout(file);
    Set<String> shown = new HashSet<>();
    Set<String> called = new HashSet<>(Set.of(process.id()));
    Deque<Level> levels = new ArrayDeque<>();
    levels.add(new Level(process.id(), process.name(), process.graph(), true));
    while (!levels.isEmpty()) {
      Level level = levels.remove();
      FlowGraph graph = level.graph();
      if (sheets.isEmpty() || !graph.nodes().stream().allMatch(each -> shown.contains(each.id()))) {
        Optional<Plane> drawn = takeBest(unused, graph);
        Plane plane = drawn.orElseGet(() -> layout.of(level.id(), graph));
        Scene scene = new Scene(file, graph, plane, drawn.isPresent() && level.isProcess());
        sheets.add(
            new SheetPainter(scene).paint(level.title(), drawn.isEmpty(), file.associations()));
        scene.nodes().forEach(each -> shown.add(each.node().id()));
      }
      for (FlowNode node : graph.nodes()) {
        if (!node.content().nodes().isEmpty()) {
          levels.add(new Level(node.id(), node.label(), node.content(), false));
        } else if (!node.calls().isEmpty() && called.add(node.calls())) {
          file.processes().stream()
              .filter(each -> each.id().equals(node.calls()))
              .forEach(each -> levels.add(new Level(each.id(), each.name(), each.graph(), true)));
        }
      }
    }
    return List.copyOf(sheets);
  }

  /** The plane that has most of a graph's nodes, if that is more than half of them. */
  private static Optional<Plane> takeBest(List<Plane> planes, FlowGraph graph) {
    int best = -1;
    long most = graph.nodes().size() / 2;
    for (int index = 0; index < planes.size(); index++) {
      Map<String, Plane.Shape> shapes = planes.get(index).shapes();
      if (shapes.size() > most) {
        // Shapes on one spot count once: some generators give them all the same numbers.
        long places =
            graph.nodes().stream()
                .map(node -> shapes.get(node.id()))
                .filter(Objects::nonNull)
                .map(shape -> shape.bounds().at(0, 0))
                .distinct()
                .count();
        best = places > most ? index : best;
        most = Math.max(most, places);
      }
    }
    return best < 0 ? Optional.empty() : Optional.of(planes.remove(best));
  }
}
