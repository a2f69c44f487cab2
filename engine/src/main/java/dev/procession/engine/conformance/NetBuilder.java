package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.BpmnProcess;
import dev.procession.engine.bpmn.EventDefinition;
import dev.procession.engine.bpmn.FlowGraph;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Repetition;
import dev.procession.engine.conformance.NetPlace.Use;
import dev.procession.engine.conformance.NetTransition.Exit;
import dev.procession.engine.conformance.NetTransition.Recorded;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the nodes of one process or sub-process their meaning in a {@link Net}. Only completions
 * are steps, so a task is one transition, and its token waits in front of it. For one use.
 */
final class NetBuilder {
  /** Beyond so many places, a called process is no longer copied in. */
  private static final int MOST_PLACES = 4000;

  private final NetDraft draft;
  private final @Nullable NetBuilder outer;
  private final @Nullable FlowNode owner;
  private final FlowGraph graph;
  private final int scope;
  private final boolean shared;
  private final Routing routing;
  private final Exit start;
  private final Map<String, Exit> eventSubProcesses = new HashMap<>();

  /** Boundary events that an event inside their activity sets off. */
  private final Set<String> thrownAt = new HashSet<>();

  private NetBuilder(
      NetDraft draft, @Nullable NetBuilder outer, @Nullable FlowNode owner, FlowGraph graph) {
    this.draft = draft;
    this.outer = outer;
    this.owner = owner;
    this.graph = graph;
    boolean inParallel = owner != null && owner.repetition().type() == Repetition.Type.PARALLEL;
    boolean overlaps =
        inParallel || (owner != null && owner.triggeredByEvent() && !interrupts(owner));
    if (overlaps) {
      draft.approximations.put(Approximation.SHARED_SCOPE, requireNonNull(owner));
    }
    shared = overlaps || (outer != null && outer.shared);
    scope = draft.open(owner, inParallel);
    graph.allNodes().forEach(node -> draft.nodes.putIfAbsent(node.id(), node));
    routing = new Routing(draft, scope, graph, shared);
    start = begin();
    // These go first, since an error that is thrown in any other node may lead into them.
    graph.nodes().stream().filter(FlowNode::triggeredByEvent).forEach(this::addEventSubProcess);
    graph.nodes().stream().filter(node -> !node.triggeredByEvent()).forEach(this::add);
  }

  static Net build(BpmnFile file, BpmnProcess process) {
    NetDraft draft = new NetDraft(file);
    NetBuilder root = new NetBuilder(draft, null, null, process.graph());
    draft.close(root.scope);
    return new Net(draft, root.start);
  }

  private NetTransition from(int... places) {
    return draft.transition(scope, places);
  }

  /** What a run of this scope begins with. Several start events are alternatives. */
  private Exit begin() {
    List<FlowNode> starts =
        graph.nodes().stream().filter(node -> node.kind() == NodeKind.START_EVENT).toList();
    Exit all = Exit.NONE;
    if (!starts.isEmpty()) {
      int begun = draft.place(Use.TOKEN, null);
      starts.forEach(event -> from(begun).doing(event, Recorded.MAYBE).giving(routing.exit(event)));
      all = Exit.to(begun);
    }
    boolean adHoc = owner != null && owner.kind() == NodeKind.AD_HOC_SUB_PROCESS;
    for (FlowNode node : graph.nodes()) {
      if (node.triggeredByEvent()) {
        all = all.and(Exit.to(routing.entry(node)));
      } else if (isLoose(node) && starts.isEmpty() && !adHoc) {
        all = all.and(routing.arrival(node.id()));
      } else if (isLoose(node)) {
        // By BPMN it begins with its scope, and engines never run it.
        int permit = draft.place(adHoc ? Use.ALWAYS : Use.ONCE, null);
        from(permit).giving(routing.arrival(node.id())).exceptionally();
        all = all.and(Exit.to(permit));
      }
    }
    return all;
  }

  private boolean isLoose(FlowNode node) {
    return !routing.hasIncoming(node)
        && node.kind() != NodeKind.START_EVENT
        && node.kind() != NodeKind.BOUNDARY_EVENT
        && !node.forCompensation()
        && !node.has(EventDefinition.Type.LINK);
  }

  private void add(FlowNode node) {
    // jBPM also puts the mark on an activity that can be compensated, and runs it in its place.
    if (node.forCompensation() && !routing.hasIncoming(node)) {
      draft.approximations.put(Approximation.COMPENSATION, node);
      return;
    }
    switch (node.kind().family()) {
      case TASK, SUB_PROCESS -> addActivity(node);
      case GATEWAY -> addGateway(node);
      case EVENT -> addEvent(node);
    }
  }

  /**
   * Engines record a join once for each token, and at different moments, so its steps say nothing.
   */
  private void addGateway(FlowNode gateway) {
    int[] inputs = routing.inputs(gateway);
    boolean inclusive = gateway.kind() == NodeKind.INCLUSIVE_GATEWAY && inputs.length > 1;
    if (gateway.kind() == NodeKind.COMPLEX_GATEWAY || (inclusive && shared)) {
      int passed = draft.place(Use.ALWAYS, null);
      for (int input : inputs) {
        from(input).passing(gateway).giving(routing.exit(gateway).and(Exit.to(passed)));
        from(input, passed);
      }
      if (!inclusive) {
        draft.approximations.put(Approximation.COMPLEX_GATEWAY, gateway);
      }
    } else if (gateway.kind() == NodeKind.EXCLUSIVE_GATEWAY) {
      from(inputs).doing(gateway, Recorded.MAYBE).giving(routing.exit(gateway));
    } else {
      from(inputs).passing(gateway).giving(routing.exit(gateway)).takesAny = inclusive;
    }
  }

  private void addEvent(FlowNode event) {
    if (event.kind() == NodeKind.BOUNDARY_EVENT || routing.absorbs(event)) {
      return;
    }
    int entry = routing.entry(event);
    boolean throwing =
        event.kind() == NodeKind.END_EVENT || event.kind() == NodeKind.INTERMEDIATE_THROW_EVENT;
    if (throwing && addCatchers(event)) {
      return;
    }
    if (event.has(EventDefinition.Type.TERMINATE)) {
      from(entry).doing(event, Recorded.MAYBE).cancelling(scope);
      // Engines differ on whether it ends more than the event sub-process that it lies in.
      if (outer != null && requireNonNull(owner).triggeredByEvent()) {
        outer.from(entry).doing(event, Recorded.MAYBE).cancelling(outer.scope);
      }
    } else if (throwing && event.has(EventDefinition.Type.LINK)) {
      graph.nodes().stream()
          .filter(each -> each.kind() == NodeKind.INTERMEDIATE_CATCH_EVENT && catches(each, event))
          .forEach(
              target ->
                  from(entry).doing(event, Recorded.MAYBE).giving(routing.arrival(target.id())));
    } else {
      from(entry).doing(event, Recorded.MAYBE).giving(routing.exit(event));
      if (throwing && event.has(EventDefinition.Type.ERROR)) {
        // An error that nothing here catches may end the whole instance.
        from(entry).doing(event, Recorded.MAYBE).cancelling(0).exceptionally();
      }
    }
  }

  /**
   * Lets an error, an escalation or a cancellation interrupt the nearest scope that catches it, and
   * says whether one does. Engines record the throwing event before or after that, or not at all.
   */
  private boolean addCatchers(FlowNode thrower) {
    if (Stream.of(
            EventDefinition.Type.ERROR,
            EventDefinition.Type.ESCALATION,
            EventDefinition.Type.CANCEL)
        .noneMatch(thrower::has)) {
      return false;
    }
    int entry = routing.entry(thrower);
    for (NetBuilder at = this; at != null; at = at.outer) {
      List<FlowNode> handlers =
          at.graph.nodes().stream()
              .filter(at::isBuiltEventSubProcess)
              .filter(
                  each ->
                      each.content().nodes().stream()
                          .anyMatch(
                              first ->
                                  first.kind() == NodeKind.START_EVENT && catches(first, thrower)))
              .toList();
      for (FlowNode handler : handlers) {
        if (interrupts(handler)) {
          at.from(entry)
              .passing(thrower)
              .cancelling(at.scope)
              .giving(requireNonNull(at.eventSubProcesses.get(handler.id())));
        }
      }
      if (!handlers.isEmpty()) {
        return handlers.stream().allMatch(NetBuilder::interrupts);
      }
      List<FlowNode> boundaries =
          at.outer == null
              ? List.of()
              : at.outer.routing.boundaries(requireNonNull(at.owner)).stream()
                  .filter(each -> catches(each, thrower))
                  .toList();
      for (FlowNode boundary : boundaries) {
        if (boundary.interrupts()) {
          NetBuilder around = requireNonNull(at.outer);
          around.thrownAt.add(boundary.id());
          around
              .from(entry, draft.scopes.get(at.scope).active())
              .passing(thrower)
              .doing(boundary, Recorded.MAYBE)
              .cancelling(at.scope)
              .giving(around.routing.exit(boundary));
        }
      }
      if (!boundaries.isEmpty()) {
        return boundaries.stream().allMatch(FlowNode::interrupts);
      }
    }
    return false;
  }

  private boolean isBuiltEventSubProcess(FlowNode node) {
    return eventSubProcesses.containsKey(node.id());
  }

  private static boolean catches(FlowNode catcher, FlowNode thrower) {
    for (EventDefinition caught : catcher.definitions()) {
      for (EventDefinition thrown : thrower.definitions()) {
        if (caught.type() == thrown.type()
            && (caught.reference().isEmpty() || caught.reference().equals(thrown.reference()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean interrupts(FlowNode eventSubProcess) {
    return eventSubProcess.content().nodes().stream()
        .anyMatch(each -> each.kind() == NodeKind.START_EVENT && each.interrupts());
  }

  private void addEventSubProcess(FlowNode node) {
    if (node.content().nodes().stream()
        .anyMatch(
            each ->
                each.kind() == NodeKind.START_EVENT && each.has(EventDefinition.Type.COMPENSATE))) {
      draft.approximations.put(Approximation.COMPENSATION, node);
    } else if (node.content().nodes().isEmpty()) {
      from(routing.entry(node)).doing(node, Recorded.ONLY);
    } else {
      Exit entry = addScope(node, node.content(), routing.exit(node)).entry();
      eventSubProcesses.put(node.id(), entry);
      if (!interrupts(node)) {
        draft.approximations.put(Approximation.NON_INTERRUPTING, node);
      }
      from(routing.entry(node))
          .cancelling(interrupts(node) ? scope : -1)
          .giving(entry)
          .exceptionally();
    }
  }

  /** A scope, and what begins a run of it. */
  private record Inner(int scope, Exit entry) {}

  private Inner addScope(FlowNode node, FlowGraph content, Exit done) {
    NetBuilder inner = new NetBuilder(draft, this, node, content);
    int active = draft.scopes.get(inner.scope).active();
    Exit entry = inner.start.and(Exit.to(active));
    if (node.repetition().type() == Repetition.Type.PARALLEL) {
      int more = draft.place(Use.ALWAYS, null);
      inner.from(more).giving(inner.start);
      entry = entry.and(Exit.to(more));
    }
    draft.close(inner.scope);
    NetTransition completion = from(active).giving(done);
    completion.completes = inner.scope;
    if (node.repetition().type() == Repetition.Type.PARALLEL && node.repetition().mayStopEarly()) {
      from(active).passing(node).cancelling(inner.scope).giving(done).exceptionally();
    }
    if (node.kind() == NodeKind.CALL_ACTIVITY) {
      completion.doing(node, Recorded.MAYBE);
    } else {
      completion.passing(node);
    }
    return new Inner(inner.scope, entry);
  }

  private void addActivity(FlowNode node) {
    int ready = routing.entry(node);
    Exit done = routing.exit(node);
    List<Integer> waiting = new ArrayList<>(List.of(ready));
    Repetition repetition = node.repetition();
    if (repetition.type() != Repetition.Type.ONCE) {
      draft.approximations.put(Approximation.REPETITION, node);
      ready = draft.place(Use.TOKEN, node);
      int again = draft.place(Use.TOKEN, node);
      from(routing.entry(node)).giving(Exit.to(ready));
      if (repetition.mayBeNever()) {
        from(routing.entry(node)).giving(done).exceptionally();
      }
      if (repetition.type() != Repetition.Type.PARALLEL || node.content().nodes().isEmpty()) {
        from(again).giving(Exit.to(ready));
      }
      from(again).giving(done);
      done = Exit.to(again);
      waiting = List.of(ready, again);
    }
    if (node.content().nodes().isEmpty()) {
      from(ready).doing(node, Recorded.ALWAYS).giving(done);
    }
    FlowGraph content = node.kind() == NodeKind.CALL_ACTIVITY ? called(node) : node.content();
    Inner inner = content.nodes().isEmpty() ? null : addScope(node, content, done);
    if (inner != null) {
      from(ready).giving(inner.entry());
    }
    if (node.kind() == NodeKind.AD_HOC_SUB_PROCESS && inner != null) {
      draft.approximations.put(Approximation.AD_HOC, node);
    }
    for (FlowNode boundary : routing.boundaries(node)) {
      addBoundary(boundary, waiting, inner);
    }
  }

  /** Where the file has the called process, a log may have its steps in place of the call's. */
  private FlowGraph called(FlowNode call) {
    FlowGraph content =
        draft.file.processes().stream()
            .filter(process -> process.id().equals(call.calls()))
            .map(BpmnProcess::graph)
            .filter(found -> !liesIn(found) && draft.places.size() < MOST_PLACES)
            .findFirst()
            .orElse(FlowGraph.EMPTY);
    if (content.nodes().isEmpty()) {
      draft.approximations.put(Approximation.CALL, call);
    }
    return content;
  }

  private boolean liesIn(FlowGraph other) {
    return graph.equals(other) || (outer != null && outer.liesIn(other));
  }

  /** Where the diagram shows what throws, a catch without that is believed only on record. */
  private void addBoundary(FlowNode boundary, List<Integer> waiting, @Nullable Inner inner) {
    List<NetTransition> ways = new ArrayList<>();
    if (!boundary.interrupts()) {
      draft.approximations.put(Approximation.NON_INTERRUPTING, boundary);
      ways.add(from(routing.entry(boundary)).doing(boundary, Recorded.MAYBE));
    } else {
      Recorded recorded = thrownAt.contains(boundary.id()) ? Recorded.ONLY : Recorded.MAYBE;
      boolean isCall =
          requireNonNull(draft.nodes.get(boundary.attachedTo())).kind() == NodeKind.CALL_ACTIVITY;
      waiting.forEach(
          place -> ways.add(from(place).doing(boundary, isCall ? Recorded.MAYBE : recorded)));
      if (inner != null) {
        ways.add(
            from(draft.scopes.get(inner.scope()).active())
                .doing(boundary, recorded)
                .cancelling(inner.scope()));
      }
    }
    ways.forEach(way -> way.giving(routing.exit(boundary)).exceptionally());
  }
}
