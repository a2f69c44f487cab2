package dev.procession.engine.conformance;

import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Ints;
import dev.procession.engine.bpmn.FlowNode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * A process as a Petri net, with what BPMN needs beyond one: scopes that complete and are
 * cancelled, inclusive joins, and permits. Immutable.
 *
 * <p>Stored markings name places by their numbers. So a change in how {@link NetBuilder} numbers
 * them is a change in what a stored model computes.
 */
final class Net {
  /** What {@link #obstacle} gives for a transition that can fire. */
  static final int ENABLED = Integer.MIN_VALUE;

  final List<NetPlace> places;
  final List<NetTransition> transitions;
  final List<NetScope> scopes;
  final Marking initial;
  final NetArcs arcs;

  /** The nodes of the process and of those in its file that it calls, by ID. */
  final Map<String, FlowNode> nodes;

  final SetMultimap<Approximation, FlowNode> approximations;

  Net(NetDraft draft, NetTransition.Exit start) {
    places = List.copyOf(draft.places);
    transitions = List.copyOf(draft.transitions);
    scopes = List.copyOf(draft.scopes);
    nodes = draft.nodes;
    approximations = draft.approximations;
    arcs = new NetArcs(places.size(), transitions, scopes);
    initial = give(Marking.EMPTY, Ints.toArray(start.places()));
  }

  /**
   * Why a transition cannot fire: a place that lacks a token, or the complement of one whose token
   * must leave first.
   */
  int obstacle(NetTransition transition, Marking marking) {
    if (transition.takesAny) {
      return obstacleToJoin(transition, marking);
    }
    for (int place : transition.takes) {
      if (marking.tokensOn(place) == 0) {
        return place;
      }
    }
    if (transition.completes >= 0) {
      NetScope scope = scopes.get(transition.completes);
      if (marking.tokensOn(scope.active()) == 1 && marking.tokensOn(scope.loose()) == 0) {
        int left = firstToken(marking, scope.from(), scope.to());
        return left < 0 ? ENABLED : ~left;
      }
    }
    return ENABLED;
  }

  private int obstacleToJoin(NetTransition join, Marking marking) {
    if (Arrays.stream(join.takes).allMatch(place -> marking.tokensOn(place) == 0)) {
      return join.takes[0];
    }
    BitSet awaited = awaitedBy(join, marking);
    for (int index = 0; index < marking.size(); index++) {
      int place = marking.place(index);
      if (awaited.get(place) && !places.get(place).isPermit()) {
        return ~place;
      }
    }
    return ENABLED;
  }

  /** BPMN's rule: the places that lead to an empty input of the join, and to no other. */
  private BitSet awaitedBy(NetTransition join, Marking marking) {
    BitSet awaited = new BitSet();
    BitSet arrived = new BitSet();
    for (int place : join.takes) {
      (marking.tokensOn(place) == 0 ? awaited : arrived).or(arcs.upstreamOf(place));
    }
    awaited.andNot(arrived);
    return awaited;
  }

  /** The first place that holds a token and not a permit; negative once the run is over. */
  int firstToken(Marking marking) {
    return firstToken(marking, 0, places.size());
  }

  private int firstToken(Marking marking, int from, int to) {
    for (int index = marking.firstFrom(from);
        index < marking.size() && marking.place(index) < to;
        index++) {
      if (!places.get(marking.place(index)).isPermit()) {
        return marking.place(index);
      }
    }
    return -1;
  }

  /**
   * Whether a transition makes tokens out of nothing, as one more run of a multi-instance activity
   * does.
   */
  boolean isSource(NetTransition transition, Marking marking) {
    int place = transition.takes[0];
    return places.get(place).isEndless(marking.tokensOn(place));
  }

  Marking fire(NetTransition transition, Marking before) {
    Marking marking = before;
    if (transition.takesAny) {
      BitSet passedOver = awaitedBy(transition, before);
      for (int index = 0; index < before.size(); index++) {
        marking =
            passedOver.get(before.place(index)) ? marking.with(before.place(index), 0) : marking;
      }
    }
    for (int place : transition.takes) {
      int tokens = marking.tokensOn(place);
      if (tokens > 0 && !places.get(place).isEndless(tokens)) {
        marking = marking.with(place, tokens - 1);
      }
    }
    if (transition.completes >= 0) {
      NetScope scope = scopes.get(transition.completes);
      marking =
          before.tokensOn(scope.active()) > 1 ? marking : marking.without(scope.from(), scope.to());
    }
    if (transition.cancels >= 0) {
      NetScope scope = scopes.get(transition.cancels);
      boolean fromInside = marking.tokensOn(scope.active()) == before.tokensOn(scope.active());
      marking =
          before.tokensOn(scope.active()) > 1 || (fromInside && scope.shared())
              ? marking.with(scope.loose(), 1)
              : marking.without(scope.from(), scope.to());
    }
    return give(marking, transition.gives);
  }

  private Marking give(Marking before, int[] receivers) {
    Marking marking = before;
    for (int place : receivers) {
      int tokens = marking.tokensOn(place);
      if (tokens == 0 || !places.get(place).isEndless(tokens)) {
        marking = marking.with(place, tokens + 1);
      }
    }
    return marking;
  }
}
