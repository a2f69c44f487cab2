package dev.procession.web.diagram;

import com.google.common.base.Ascii;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.conformance.DiagramPath;
import dev.procession.engine.map.Mark;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.Wording;
import dev.procession.web.bpmn.BpmnDrawings;
import dev.procession.web.bpmn.Overlay;
import dev.procession.web.bpmn.Sheet;
import dev.procession.web.map.Drawing;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One instance's way through its diagram, as its page draws it. */
public record InstanceDiagram(
    DiagramPath path, Diagram diagram, List<Sheet> sheets, Overlay overlay) {
  /** Null where it has no diagram. */
  public static @Nullable InstanceDiagram of(
      Model model, DiagramPath path, boolean lacksEnd, BpmnDrawings drawings) {
    Diagram diagram = path.diagram();
    if (diagram == null) {
      return null;
    }
    ShownDiagram shown = ShownDiagram.of(model, diagram);
    DiagramLinks links = new DiagramLinks(model.process(), Links.diagram(model.process()));
    Multiset<Mark> counted = HashMultiset.create(path.trace().counted());
    Map<String, Overlay.Note> notes = new HashMap<>();
    for (FlowNode node : shown.nodes().values()) {
      notes.put(node.id(), note(node, path, counted, lacksEnd, links));
    }
    for (SequenceFlow flow : shown.flows()) {
      int times = counted.count(DiagramMark.FLOW.of(flow.id()));
      notes.put(
          flow.id(),
          new Overlay.Note(
              new Drawing.Subject(
                  shown.title(flow), times("Taken", times), links.with("flow", flow.id()), null),
              times == 0 ? "unused" : "taken",
              times > 1 ? times + "×" : "",
              times == 0 ? 0 : 2,
              null));
    }
    return new InstanceDiagram(
        path, diagram, drawings.of(diagram.file(), diagram.process()), new Overlay(notes));
  }

  private static Overlay.Note note(
      FlowNode node,
      DiagramPath path,
      Multiset<Mark> counted,
      boolean lacksEnd,
      DiagramLinks links) {
    Mark own = DiagramMark.ELEMENT.of(node.id());
    int cancelled = counted.count(DiagramMark.CANCELLED.of(node.id()));
    int times = counted.count(own) - cancelled;
    boolean here = !lacksEnd && counted.contains(DiagramMark.STANDING.of(node.id()));
    List<String> states = new ArrayList<>();
    path.deviations().stream()
        .filter(each -> node.id().equals(each.element()))
        .map(each -> each.kind().label())
        .distinct()
        .forEach(states::add);
    String style =
        !states.isEmpty() ? states.get(0) : here ? "here" : times > 0 ? "taken" : "unused";
    if (cancelled > 0) {
      states.add("cancelled");
      style = style.equals("unused") ? "" : style;
    }
    if (here) {
      states.add("now");
    }
    if (times > 1 && node.kind().family() != NodeKind.Family.GATEWAY) {
      states.add(0, times + "×");
    }
    String took =
        IntStream.range(0, path.trace().timed().size())
            .filter(index -> path.trace().timed().get(index).equals(own))
            .mapToObj(path.trace().seconds()::get)
            .reduce(BigDecimal::add)
            .map(seconds -> "\nTime here: " + Wording.duration(seconds) + ".")
            .orElse("");
    return new Overlay.Note(
        new Drawing.Subject(
            Wording.capital(node.words()),
            times("Done", times) + took,
            links.with("element", node.id()),
            null),
        style,
        String.join(", ", states),
        0,
        null);
  }

  private static String times(String verb, int times) {
    return (times == 0
            ? "Not " + Ascii.toLowerCase(verb)
            : verb + " " + Wording.count(times, "time"))
        + " in this instance.";
  }
}
