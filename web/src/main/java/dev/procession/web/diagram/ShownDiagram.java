package dev.procession.web.diagram;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.procession.ejb.analysis.DiagramFigures;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.DiagramCheck;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.Wording;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The diagram that a page or a route puts its figures on. */
public record ShownDiagram(Diagram diagram, DiagramCheck check) {
  private static final int MOST_NAMED = 5;

  /** That of an engine's definition, or else the newest. The model must have one. */
  static ShownDiagram of(Model model, @Nullable String definition) {
    List<Diagram> all = model.conformance().diagrams();
    return of(
        model,
        all.stream()
            .filter(each -> each.definition().equals(definition))
            .findFirst()
            .orElse(all.get(all.size() - 1)));
  }

  static ShownDiagram of(Model model, Diagram diagram) {
    return new ShownDiagram(diagram, model.conformance().check(diagram));
  }

  /** By ID, those of its process and of the ones that it calls. */
  Map<String, FlowNode> nodes() {
    return Maps.uniqueIndex(check.nodes(), FlowNode::id);
  }

  List<SequenceFlow> flows() {
    Set<String> nodes = nodes().keySet();
    return diagram.file().processes().stream()
        .flatMap(each -> each.graph().allFlows())
        .filter(flow -> nodes.contains(flow.source()) && nodes.contains(flow.target()))
        .toList();
  }

  String title(SequenceFlow flow) {
    return Wording.capital(check.node(flow.source()).words())
        + " → "
        + check.node(flow.target()).words();
  }

  /** The first few names of some nodes. */
  public static String names(Collection<FlowNode> nodes) {
    String first =
        Wording.capital(
            nodes.stream().limit(MOST_NAMED).map(FlowNode::words).collect(joining(", ")));
    return nodes.size() > MOST_NAMED
        ? first + " and " + (nodes.size() - MOST_NAMED) + " more"
        : first;
  }

  /** The names of its tasks that have no step. */
  List<String> notInLog(DiagramFigures figures) {
    Set<String> done = new HashSet<>();
    Set<String> all = new LinkedHashSet<>();
    for (FlowNode node : check.nodes()) {
      if (node.isTask()) {
        all.add(node.label());
      }
      if (figures.count(DiagramMark.ELEMENT, node.id()).times() > 0) {
        done.add(node.label());
      }
    }
    return List.copyOf(Sets.difference(all, done));
  }
}
