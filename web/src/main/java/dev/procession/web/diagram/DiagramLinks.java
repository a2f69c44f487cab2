package dev.procession.web.diagram;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.map.MapLinks;
import dev.procession.web.page.Links;
import java.util.List;

/**
 * The addresses of the instances behind the figures of a diagram.
 *
 * @param address that of the page which is narrowed to them
 */
public record DiagramLinks(String process, String address) {
  /** Those that also meet one more parameter of a filter. */
  public MapLinks.Target with(String parameter, String value) {
    String narrowed = FilterLinks.plus(address, ImmutableListMultimap.of(parameter, value));
    return new MapLinks.Target(new FilterLinks(narrowed).to(Links.instances(process)), narrowed);
  }

  /** Those that meet a condition. */
  public MapLinks.Target where(String condition) {
    return with("where", condition);
  }

  /** A target's deviations at an activity, on the newest version of the diagram that has it. */
  public String onDiagram(Model model, String activity, MapLinks.Target target) {
    String page =
        Links.with(
            on(Links.diagram(process), target),
            DiagramMode.PARAMETER,
            DiagramMode.DEVIATIONS.word());
    List<Diagram> newestFirst = Lists.reverse(model.conformance().diagrams());
    return newestFirst.stream()
        .filter(
            each ->
                each.process().graph().allNodes().map(FlowNode::label).anyMatch(activity::equals))
        .findFirst()
        .filter(
            each ->
                !each.equals(newestFirst.get(0))
                    && !Links.multimap(page).containsKey(DefinitionEvent.ATTRIBUTE))
        .map(each -> Links.with(page, DefinitionEvent.ATTRIBUTE, each.definition()))
        .orElse(page);
  }

  /** Another page of the process, for the same instances as a target. */
  public String on(String page, MapLinks.Target target) {
    return new FilterLinks(target.narrowed()).to(page);
  }
}
