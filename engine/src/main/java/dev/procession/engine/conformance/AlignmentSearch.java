package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest skipped and extra steps that make some steps a run of a net, by A* over pairs of
 * a marking and a position. Of equally good answers it takes the one with the fewest extra steps,
 * and then the plainest way through gateways and events. For one use.
 */
final class AlignmentSearch {
  /** Long instances need many states of few markings. A search with many markings seldom ends. */
  private static final int MOST_STATES = 300_000;

  private static final int MOST_MARKINGS = 15_000;

  /** Each marking takes time and memory for each transition, so a large net gets fewer. */
  private static final int MOST_WORK = 20_000_000;

  private static final int MOST_ARCS = 60_000_000;

  private static final long DEVIATION = 1L << 44;
  private static final long EXTRA = 1L << 30;
  private static final long EXCEPTIONAL = 100;

  private final Net net;
  private final List<StepLabel> steps;
  private final boolean whole;
  private final NeededMoves needed;
  private final DeviationsAhead ahead;
  private final Map<Point, Long> cheapest = new HashMap<>();
  private final PriorityQueue<Visit> open = new PriorityQueue<>();
  private int states;

  /**
   * One move of an alignment.
   *
   * @param transition null for an extra step
   * @param step its position, or -1 for a move without one
   */
  record Move(@Nullable NetTransition transition, int step) {
    boolean deviates() {
      return transition == null
          || (step < 0 && transition.recorded == NetTransition.Recorded.ALWAYS);
    }
  }

  private record Point(Marking marking, int position) {}

  private record Visit(
      Point point,
      UsedSources sources,
      long cost,
      long estimate,
      int number,
      @Nullable Visit before,
      @Nullable Move move)
      implements Comparable<Visit> {
    @Override
    public int compareTo(Visit other) {
      return estimate == other.estimate
          ? Integer.compare(other.number, number)
          : Long.compare(estimate, other.estimate);
    }
  }

  /**
   * Prepares a search.
   *
   * @param order {@link NetArcs#inOrder}
   * @param whole whether the run must end with these steps
   */
  AlignmentSearch(Net net, List<NetTransition> order, List<StepLabel> steps, boolean whole) {
    this.net = net;
    this.steps = steps;
    this.whole = whole;
    needed = new NeededMoves(net, true, MOST_ARCS);
    ahead = new DeviationsAhead(net, order, steps, whole);
  }

  /**
   * Empty if no run ends.
   *
   * @throws SearchBoundException if it gives up
   */
  Optional<List<Move>> from(Marking start) {
    reach(new Point(start, 0), 0, null, null);
    for (Visit visit = open.poll(); visit != null; visit = open.poll()) {
      Point point = visit.point();
      if (point.position() == steps.size() && (!whole || net.firstToken(point.marking()) < 0)) {
        return Optional.of(movesTo(visit));
      } else if (visit.cost() == requireNonNull(cheapest.get(point))) {
        expand(visit);
      }
    }
    return Optional.empty();
  }

  private void expand(Visit visit) {
    Marking marking = visit.point().marking();
    int position = visit.point().position();
    List<NetTransition> moves;
    if (position == steps.size()) {
      moves = needed.towardsEnd(marking);
    } else {
      // Moves that were made for a step can wait if that step is extra.
      if (visit.move() == null || visit.move().step() >= 0) {
        reach(
            new Point(marking, position + 1),
            visit.cost() + DEVIATION + EXTRA,
            visit,
            new Move(null, position));
      }
      NeededMoves.Found found = needed.towards(steps.get(position).transitions, marking);
      for (NetTransition goal : found.goals()) {
        long cost = goal.recorded == NetTransition.Recorded.ONLY ? EXCEPTIONAL : 0;
        reach(
            new Point(net.fire(goal, marking), position + 1),
            visit.cost() + cost,
            visit,
            new Move(goal, position));
      }
      moves = found.moves();
    }
    for (NetTransition move : Iterables.filter(moves, visit.sources()::allow)) {
      long cost =
          move.recorded == NetTransition.Recorded.ALWAYS
              ? DEVIATION
              : move.exceptional ? EXCEPTIONAL : 1;
      reach(
          new Point(net.fire(move, marking), position),
          visit.cost() + cost,
          visit,
          new Move(move, -1));
    }
  }

  private void reach(Point point, long cost, @Nullable Visit before, @Nullable Move move) {
    if (cost < cheapest.getOrDefault(point, Long.MAX_VALUE)) {
      if (++states > MOST_STATES
          || ahead.markings() > Math.min(MOST_MARKINGS, MOST_WORK / (net.transitions.size() + 1))) {
        throw new SearchBoundException();
      }
      cheapest.put(point, cost);
      long estimate = cost + DEVIATION * ahead.from(point.marking(), point.position());
      UsedSources sources =
          before == null || move == null || move.step() >= 0
              ? UsedSources.NONE
              : before
                  .sources()
                  .after(net, requireNonNull(move.transition()), before.point().marking());
      open.add(new Visit(point, sources, cost, estimate, states, before, move));
    }
  }

  private static List<Move> movesTo(Visit last) {
    List<Move> moves = new ArrayList<>();
    for (Visit visit = last; visit != null && visit.move() != null; visit = visit.before()) {
      moves.add(visit.move());
    }
    Collections.reverse(moves);
    return moves;
  }
}
