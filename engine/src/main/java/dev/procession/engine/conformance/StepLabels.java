package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.procession.engine.bpmn.FlowNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that an event is about. Immutable. */
final class StepLabels {
  /** What the engines' connectors send for the instance itself. */
  private static final Set<String> OF_THE_INSTANCE = Set.of("ProcessStarted", "ProcessEnded");

  /** Camunda's step for all runs of a multi-instance activity together. */
  private static final String BODY = "#multiInstanceBody";

  private final List<StepLabel> all = new ArrayList<>();
  private final Map<String, StepLabel> byId = new HashMap<>();
  private final Map<String, StepLabel> byName = new HashMap<>();
  private final Map<String, StepLabel> byLooseName = new HashMap<>();
  private final ListMultimap<String, NetTransition> transitions = ArrayListMultimap.create();
  private final ActivityNames names;
  private final StepLabel unknown;

  StepLabels(Net net, ActivityNames names) {
    this.names = names;
    for (NetTransition each : net.transitions) {
      if (each.node != null) {
        transitions.put(each.node.id(), each);
      }
    }
    unknown = add(List.of());
    Collection<FlowNode> nodes = net.nodes.values();
    nodes.forEach(node -> byId.put(node.id(), add(List.of(node))));
    Multimaps.index(nodes, FlowNode::label)
        .asMap()
        .forEach((name, same) -> byName.put(name, of(same)));
    Multimaps.index(nodes, node -> loose(node.label()))
        .asMap()
        .forEach((name, same) -> byLooseName.put(name, of(same)));
  }

  private StepLabel of(Collection<FlowNode> nodes) {
    return nodes.size() == 1
        ? requireNonNull(byId.get(nodes.iterator().next().id()))
        : add(List.copyOf(nodes));
  }

  private StepLabel add(List<FlowNode> nodes) {
    StepLabel label =
        new StepLabel(
            all.size(),
            nodes,
            nodes.stream().flatMap(node -> transitions.get(node.id()).stream()).toList());
    all.add(label);
    return label;
  }

  private static String loose(String name) {
    return CharMatcher.whitespace().trimAndCollapseFrom(name, ' ').toLowerCase(Locale.ROOT);
  }

  StepLabel numbered(int number) {
    return all.get(number);
  }

  /** Null for an event that has nothing to do with the diagram. */
  @Nullable StepLabel of(String type, String activity) {
    if (names.ignored().contains(activity)
        || names.ignored().contains(type)
        || type.endsWith(BODY)) {
      return null;
    }
    String mapped = names.elements().getOrDefault(activity, names.elements().get(type));
    StepLabel label = mapped == null ? unknown : find(mapped, mapped);
    label = label.isUnknown() ? find(type, activity) : label;
    return label.isUnknown() && OF_THE_INSTANCE.contains(type) ? null : label;
  }

  StepLabel find(String id, String name) {
    StepLabel label = byId.getOrDefault(id, byName.get(name));
    return label != null ? label : byLooseName.getOrDefault(loose(name), unknown);
  }
}
