package dev.procession.engine.conformance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the few moves that can bring the next step nearer, by going backwards from it. All others
 * can wait until a later step needs them, so parallel branches do not multiply the markings. This
 * is the method of stubborn sets. For one thread.
 */
final class NeededMoves {
  private final Net net;
  private final boolean maySkip;

  /** The transitions that are needed so far, in a list and by their numbers. */
  private final NetTransition[] needed;

  private final boolean[] seen;
  private int count;
  private long workLeft;

  /**
   * Prepares a search.
   *
   * @param maySkip whether tasks can fire without a step
   * @param mostWork about how many arcs it may look at, in all calls together
   */
  NeededMoves(Net net, boolean maySkip, long mostWork) {
    workLeft = mostWork;
    this.net = net;
    this.maySkip = maySkip;
    needed = new NetTransition[net.transitions.size()];
    seen = new boolean[needed.length];
  }

  /**
   * What can fire at a marking.
   *
   * @param goals those of the wanted transitions that are enabled
   * @param moves those that fire without a step
   */
  record Found(List<NetTransition> goals, List<NetTransition> moves) {}

  Found towards(List<NetTransition> goals, Marking marking) {
    List<NetTransition> enabled = new ArrayList<>(1);
    for (NetTransition goal : goals) {
      if (visit(goal, marking)) {
        enabled.add(goal);
      }
    }
    return new Found(enabled, drain(marking));
  }

  /** The moves towards a marking with no token. One that has none needs none. */
  List<NetTransition> towardsEnd(Marking marking) {
    need(net.arcs.removers(net.firstToken(marking)));
    return drain(marking);
  }

  private List<NetTransition> drain(Marking marking) {
    List<NetTransition> moves = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      if (visit(needed[index], marking)) {
        moves.add(needed[index]);
      }
    }
    while (count > 0) {
      seen[needed[--count].number] = false;
    }
    return moves;
  }

  /** Says whether a transition is enabled, and notes what may have to fire before it. */
  private boolean visit(NetTransition transition, Marking marking) {
    int obstacle = net.obstacle(transition, marking);
    spend(transition.takes.length);
    if (obstacle == Net.ENABLED) {
      // The caller fires it, which copies the marking for each token.
      spend((long) transition.gives.length * (marking.size() + transition.gives.length) / 16);
      need(net.arcs.rivals(transition));
    } else if (obstacle < 0) {
      need(net.arcs.removers(~obstacle));
    } else if (transition.takesAny) {
      Arrays.stream(transition.takes).forEach(place -> need(net.arcs.producers(place)));
    } else if (net.places.get(obstacle).use() != NetPlace.Use.BRANCH) {
      // A split that has not fired yet can take that branch first, and needs no permit for it.
      need(net.arcs.producers(obstacle));
    }
    return obstacle == Net.ENABLED;
  }

  private void spend(long work) {
    workLeft -= work;
    if (workLeft < 0) {
      throw new SearchBoundException();
    }
  }

  private void need(List<NetTransition> transitions) {
    spend(transitions.size());
    for (int index = 0; index < transitions.size(); index++) {
      NetTransition each = transitions.get(index);
      boolean allowed =
          each.recorded != NetTransition.Recorded.ONLY
              && (maySkip || each.recorded != NetTransition.Recorded.ALWAYS);
      if (allowed && !seen[each.number]) {
        seen[each.number] = true;
        needed[count++] = each;
      }
    }
  }
}
