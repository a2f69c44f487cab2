package dev.procession.engine.conformance;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.bpmn.FlowNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link Net} while it is built. For one use. */
final class NetDraft {
  final BpmnFile file;
  final List<NetPlace> places = new ArrayList<>();
  final List<NetTransition> transitions = new ArrayList<>();
  final List<NetScope> scopes = new ArrayList<>();
  final Map<String, FlowNode> nodes = new LinkedHashMap<>();
  final SetMultimap<Approximation, FlowNode> approximations =
      MultimapBuilder.enumKeys(Approximation.class).linkedHashSetValues().build();

  NetDraft(BpmnFile file) {
    this.file = file;
  }

  int place(NetPlace.Use use, @Nullable FlowNode node) {
    places.add(new NetPlace(use, node));
    return places.size() - 1;
  }

  NetTransition transition(int within, int... takes) {
    NetTransition added = new NetTransition(transitions.size(), within, takes);
    transitions.add(added);
    return added;
  }

  /** Begins a scope that has all places from here until it is closed, and gives its index. */
  int open(@Nullable FlowNode node, boolean shared) {
    int active = place(NetPlace.Use.TOKEN, node);
    int loose = place(NetPlace.Use.ALWAYS, null);
    scopes.add(new NetScope(active, loose, loose, shared));
    return scopes.size() - 1;
  }

  void close(int scope) {
    NetScope open = scopes.get(scope);
    scopes.set(scope, new NetScope(open.active(), open.from(), places.size(), open.shared()));
  }
}
