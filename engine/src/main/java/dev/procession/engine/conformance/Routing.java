package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.procession.engine.bpmn.EventDefinition;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.NetPlace.Use;
import dev.procession.engine.conformance.NetTransition.Exit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How tokens come to the nodes of one graph, and how they leave them by its flows. */
final class Routing {
  private final NetDraft draft;
  private final int scope;
  private final ListMultimap<String, SequenceFlow> incoming;
  private final ListMultimap<String, FlowNode> boundaries;
  private final Map<String, Integer> entries = new HashMap<>();
  private final Map<SequenceFlow, Integer> joinInputs = new HashMap<>();
  private final Map<String, Exit> exits = new HashMap<>();

  /**
   * The plain ends of a shared scope take their tokens at once, or those of its runs would pile up.
   */
  private final Set<String> absorbing;

  /** Adds all the places and choices at once, so that none lies within an inner scope. */
  Routing(NetDraft draft, int scope, FlowGraph graph, boolean shared) {
    this.absorbing =
        graph.nodes().stream()
            .filter(
                node -> shared && node.kind() == NodeKind.END_EVENT && node.definitions().isEmpty())
            .map(FlowNode::id)
            .collect(toSet());
    this.draft = draft;
    this.scope = scope;
    incoming = Multimaps.index(graph.flows(), SequenceFlow::target);
    boundaries =
        Multimaps.index(
            graph.nodes().stream()
                .filter(node -> node.kind() == NodeKind.BOUNDARY_EVENT)
                .filter(node -> !node.has(EventDefinition.Type.COMPENSATE))
                .toList(),
            FlowNode::attachedTo);
    for (FlowNode node : graph.nodes()) {
      entries.put(node.id(), draft.place(use(node), node));
      if (joins(node)) {
        incoming.get(node.id()).forEach(flow -> joinInputs.put(flow, draft.place(Use.TOKEN, node)));
      }
    }
    ListMultimap<String, SequenceFlow> outgoing =
        Multimaps.index(graph.flows(), SequenceFlow::source);
    for (FlowNode node : graph.nodes()) {
      exits.put(node.id(), leave(node, outgoing.get(node.id())));
    }
  }

  /** What an event sets off, and no flow leads to, has a permit in place of a token. */
  private static Use use(FlowNode node) {
    if (node.kind() == NodeKind.BOUNDARY_EVENT) {
      return repeats(node) ? Use.ALWAYS : Use.ONCE;
    } else if (node.triggeredByEvent()) {
      return node.content().nodes().stream()
              .anyMatch(
                  each ->
                      each.kind() == NodeKind.START_EVENT && !each.interrupts() && repeats(each))
          ? Use.ALWAYS
          : Use.ONCE;
    }
    return Use.TOKEN;
  }

  private static boolean repeats(FlowNode event) {
    return event.definitions().size() != 1 || event.definitions().get(0).repeats();
  }

  boolean joins(FlowNode node) {
    return (node.kind() == NodeKind.PARALLEL_GATEWAY || node.kind() == NodeKind.INCLUSIVE_GATEWAY)
        && incoming.get(node.id()).size() > 1;
  }

  boolean absorbs(FlowNode end) {
    return absorbing.contains(end.id());
  }

  boolean hasIncoming(FlowNode node) {
    return incoming.containsKey(node.id());
  }

  List<FlowNode> boundaries(FlowNode activity) {
    return boundaries.get(activity.id());
  }

  int entry(FlowNode node) {
    return requireNonNull(entries.get(node.id()));
  }

  /** The place of each flow into a join. Any other node has one for all. */
  int[] inputs(FlowNode node) {
    return joins(node)
        ? incoming.get(node.id()).stream()
            .mapToInt(flow -> requireNonNull(joinInputs.get(flow)))
            .toArray()
        : new int[] {entry(node)};
  }

  Exit exit(FlowNode node) {
    return requireNonNull(exits.get(node.id()));
  }

  /** A token at a node, which arms its boundary events that do not interrupt. */
  Exit arrival(String node) {
    if (absorbing.contains(node)) {
      return new Exit(List.of(), List.of(), List.of(node));
    }
    List<Integer> places = Lists.newArrayList(requireNonNull(entries.get(node)));
    boundaries.get(node).stream()
        .filter(each -> !each.interrupts())
        .forEach(each -> places.add(entry(each)));
    return new Exit(places, List.of(), List.of());
  }

  private Exit along(List<SequenceFlow> flows) {
    Exit all = new Exit(List.of(), flows.stream().map(SequenceFlow::id).toList(), List.of());
    for (SequenceFlow flow : flows) {
      Integer input = joinInputs.get(flow);
      all = all.and(input == null ? arrival(flow.target()) : Exit.to(input));
    }
    return all;
  }

  private Exit leave(FlowNode node, List<SequenceFlow> flows) {
    if (flows.size() < 2 || node.kind() == NodeKind.PARALLEL_GATEWAY) {
      return along(flows);
    }
    List<Exit> choices =
        node.kind() == NodeKind.EXCLUSIVE_GATEWAY || node.kind() == NodeKind.EVENT_BASED_GATEWAY
            ? flows.stream().map(flow -> along(List.of(flow))).toList()
            : inclusiveChoices(node, flows);
    if (choices.size() == 1) {
      return choices.get(0);
    }
    int undecided = draft.place(Use.TOKEN, node);
    choices.forEach(choice -> draft.transition(scope, undecided).giving(choice));
    return Exit.to(undecided);
  }

  /**
   * One branch is taken at once, with a permit for each other. So 20 make 20 choices, not a
   * million.
   */
  private List<Exit> inclusiveChoices(FlowNode node, List<SequenceFlow> flows) {
    List<SequenceFlow> otherwise = flows.stream().filter(SequenceFlow::isDefault).toList();
    boolean decides = node.kind().family() == NodeKind.Family.GATEWAY || !otherwise.isEmpty();
    List<SequenceFlow> certain =
        flows.stream().filter(flow -> !decides && !flow.conditional()).toList();
    List<SequenceFlow> optional =
        flows.stream()
            .filter(flow -> !flow.isDefault() && (decides || flow.conditional()))
            .toList();
    List<Integer> permits = new ArrayList<>();
    for (SequenceFlow flow : optional) {
      int permit = draft.place(Use.BRANCH, null);
      permits.add(permit);
      draft.transition(scope, permit).giving(along(List.of(flow)));
    }
    List<Exit> choices = new ArrayList<>();
    if (!otherwise.isEmpty() || !certain.isEmpty()) {
      choices.add(along(certain).and(along(otherwise)));
    }
    for (int index = 0; index < optional.size(); index++) {
      List<Integer> others = new ArrayList<>(permits);
      others.remove(index);
      choices.add(
          along(certain)
              .and(along(List.of(optional.get(index))))
              .and(new Exit(others, List.of(), List.of())));
    }
    return choices;
  }
}
